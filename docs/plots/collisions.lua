-- The picture of docs/collisions.md.
local plot = require("plot")

local points = {}
for i = 1, 40 do
  local out, angle = math.sqrt(i / 40), i * 2.4
  local u, v = 30 * out * math.cos(angle), 9 * out * math.sin(angle)
  points[i] = { 0.87 * u - 0.5 * v, 0.5 * u + 0.87 * v, 0 }
end
local dots = { name = "points", points = points, dots = true, colour = 6 }

-- The closed outline through corners that lie round the origin.
local function outline(name, colour, corners)
  table.sort(corners, function(a, b) return math.atan(a[2], a[1]) < math.atan(b[2], b[1]) end)
  corners[#corners + 1] = corners[1]
  return { name = name, colour = colour, points = corners }
end

local ball, round = glaise.bounding_ball(points), {}
for i = 1, 90 do
  round[i] = ball.center + { ball.radius * math.cos(i * math.pi / 45), ball.radius * math.sin(i * math.pi / 45), 0 }
end

local box, obb = glaise.bounding_box(points), glaise.bounding_obb(points)
local upright, turned = {}, {}
local place = glaise.transform{ position = obb.center, rotate = obb.rotate }
for _, s in ipairs{ {1, 1}, {1, -1}, {-1, 1}, {-1, -1} } do
  upright[#upright + 1] = { (s[1] > 0 and box.max or box.min).x, (s[2] > 0 and box.max or box.min).y, 0 }
  turned[#turned + 1] = place:to_world{ s[1] * obb.size.x / 2, s[2] * obb.size.y / 2, 0 }
end

-- Each diagonal side of the k-DOP meets two sides of the box.
local slabs, cut = glaise.bounding_dop(points, 18), {}
for _, side in ipairs{ {4, 1, "max", "max"}, {4, 1, "min", "min"}, {7, -1, "max", "min"}, {7, -1, "min", "max"} } do
  local level, slope, x, y = slabs[side[1]][side[3]], side[2], box[side[3]].x, box[side[4]].y
  cut[#cut + 1] = { x, (level - x) * slope, 0 }
  cut[#cut + 1] = { level - slope * y, y, 0 }
end

local cone, rim = { {0, 0, 10}, table.unpack(points) }, {}
for _, p in ipairs(glaise.convex_hull(cone).vertices) do
  if p.z == 0 then rim[#rim + 1] = p end
end

plot.save("docs/pictures/bounds.svg",
  { title = "Quick to test", equal = true, outline("ball", 1, round), outline("box", 2, upright), dots },
  { title = "Close fitting", equal = true, outline("18-DOP", 3, cut), outline("oriented box", 4, turned),
    outline("hull", 5, rim), dots })
