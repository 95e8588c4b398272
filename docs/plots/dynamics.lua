-- A thrown ball with and without drag, and a bouncing point.
local plot = require("plot")

local function throw(drag)
  local points, now = { {0, 0} }, { velocity = {15000, 15000, 0} }
  repeat
    now = glaise.fly{ position = now.position, velocity = now.velocity, duration = 0.01,
      mass = 0.057, quadratic_drag = drag }
    points[#points + 1] = { now.position.x / 1000, now.position.y / 1000 }
  until now.position.y < 0
  return points
end

local function height(t)
  return glaise.fly{ position = {0, 1000, 0}, floor = { damping = 0.8 }, duration = t, step = 0.01 }.position.y
end

plot.save("docs/pictures/dynamics.svg",
  { title = "A ball of 57 g, thrown at 21 m/s", x = "metres", y = "metres",
    { name = "vacuum", points = throw(0), dashed = true },
    { name = "quadratic_drag = 0.001", points = throw(0.001) } },
  { title = "Each bounce is 0.64 as high", x = "seconds", y = "mm",
    { name = "damping = 0.8", points = plot.sample(height, 0, 4.2, 600) } })
