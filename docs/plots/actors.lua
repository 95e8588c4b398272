local plot = require("plot")

local ball = glaise.clay{ cell = 1 }:add(glaise.sphere{ radius = 30 })
local outline = {}
for i = 0, 60 do
  outline[i + 1] = { 30 * math.cos(i * math.pi / 30), 30 * math.sin(i * math.pi / 30) }
end

-- A panel with the track of each member of a crowd.
local function tracks(title, crowd, seconds, steps)
  local panel = { title = title, x = "mm", y = "mm", equal = true, { points = outline, colour = 1 } }
  for _ = 1, steps do
    crowd:step(seconds)
    for i = 1, crowd:count() do
      panel[i + 1] = panel[i + 1] or { points = {}, colour = 2 }
      table.insert(panel[i + 1].points, crowd:get(i).position)
    end
  end
  return panel
end

local drops = glaise.particles{ drag = 3, bounce = 0.6, friction = 0.05 }:obstacles{ ball, glaise.box{ center = {0, -35, 0}, size = {400, 10, 100} } }
local actors = glaise.actors{}:obstacles{ ball }:role{ target = {90, 0, 0} }
for i = 1, 6 do
  drops:emit{ emitter = i, position = {0, 60, 0}, velocity = {(i - 3.5) * 60, 600, 0}, burst = 1 }
  actors:add{ position = {-110, (i - 3.5) * 22, 0} }
end
plot.save("docs/pictures/actors.svg", tracks("Particles bounce", drops, 0.004, 115),
  tracks("Actors avoid, and arrive", actors, 1 / 30, 110))
