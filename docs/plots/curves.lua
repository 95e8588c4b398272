-- The pictures of docs/curves.md.
local plot = require("plot")

local points = { {0, 0, 0}, {8, 30, 0}, {38, 36, 0}, {41, 32, 0}, {36, 6, 0}, {62, 2, 0}, {70, 30, 0} }

local function trace(name, def)
  def.points = points
  return { name = name, points = glaise.curve(def):flatten(0.03) }
end

local curve = glaise.curve{ points = points, centripetal = true }
local by_parameter, by_distance = {}, {}
for i = 0, 42 do
  by_parameter[i + 1] = curve:point(i / 42)
  by_distance[i + 1] = curve:along(i / 42 * curve:length()) + {0, -45, 0}
end

plot.save("docs/pictures/curves.svg",
  { title = "Kinds", equal = true, trace("Catmull-Rom", {}), trace("centripetal", { centripetal = true }),
    trace("B-spline", { kind = "b_spline" }), trace("Bezier", { kind = "bezier" }),
    { name = "points", points = points, dots = true } },
  { title = "Equal steps", equal = true, { name = "of u", points = by_parameter, dots = true },
    { name = "of distance", points = by_distance, dots = true } })

local shares, speeds = { title = "Share", x = "time" }, { title = "Speed", x = "time" }
for i, case in ipairs{
  { "sine", "sine" },
  { "sine, 0.2 to 0.7", { ease = "sine", t1 = 0.2, t2 = 0.7 } },
  { "parabolic, 0.2 to 0.7", { ease = "parabolic", t1 = 0.2, t2 = 0.7 } },
  { "keys", { keys = { {0.15, 0}, {0.55, 0.7}, {0.65, 0.7}, {1, 0.45} } } },
} do
  local timing = glaise.timing(case[2])
  shares[i] = { name = case[1], points = plot.sample(function(t) return timing:share(t) end, 0, 1) }
  speeds[i] = { points = plot.sample(function(t) return timing:speed(t) end, 0, 1) }
end
plot.save("docs/pictures/timing.svg", shares, speeds)
