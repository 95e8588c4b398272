-- How fast a thing turns on its way through five keys.
local plot = require("plot")

local function speeds(path)
  return plot.sample(function(t) return path(t):angular_velocity(path(t + 1e-5), 1e-5):norm() end, 0, 3.999, 240)
end

local keys, tight = {}, {}
for i, angles in ipairs{ {0, 0, 0}, {40, 10, 0}, {90, 60, 20}, {100, 80, 50}, {130, 60, 120} } do
  keys[i] = { rotate = glaise.rotation{ euler = angles } }
  tight[i] = { rotate = keys[i].rotate, tension = 1 }
end

local function slerp(t)
  local span = math.floor(t) + 1
  return keys[span].rotate:slerp(keys[span + 1].rotate, t % 1)
end

plot.save("docs/pictures/squad.svg", {
  title = "Turning through five keys", x = "seconds", y = "degrees a second",
  { name = "SQUAD", points = speeds(glaise.rotation_path(keys)) },
  { name = "SQUAD, tension 1", points = speeds(glaise.rotation_path(tight)) },
  { name = "SLERP", points = speeds(slerp), dashed = true } })
