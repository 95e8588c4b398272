-- A toadstool house: built from shapes, then pressed by hand. Run it with `make demo`.
local clay = glaise.clay{ cell = 0.3 }
local sin, cos, rad = math.sin, math.cos, math.rad

-- A point at some distance from the upright axis. Angle 0 faces the viewer.
local function around(degrees, distance, y)
  return { distance * sin(rad(degrees + 25)), y, distance * cos(rad(degrees + 25)) }
end

-- Draws a groove along the surface nearest to some points. One point makes a dent.
local function groove(radius, depth, points)
  clay:stroke{ brush = "press", radius = radius, depth = depth, path = points }
end

local function curve(steps, point_at)
  local points = {}
  for i = 0, steps do points[i + 1] = point_at(i / steps) end
  return points
end

-- The lawn, the stalk and the cap.
clay:add(glaise.cylinder{ from = {0, 0, 0}, to = {0, 6, 0}, radius = 36, rounding = 2.8 })
clay:add(glaise.cone{ from = {0, 4, 0}, to = {0, 54, 0}, radius = 20, to_radius = 12 }, { blend = 6 })
clay:add(glaise.ellipsoid{ center = {0, 54, 0}, radii = {33, 8, 33} }, { blend = 4 })
clay:add(glaise.ellipsoid{ center = {0, 59, 0}, radii = {22, 17, 22} }, { blend = 10 })
clay:add(glaise.capsule{ from = around(75, 26, 5), to = around(75, 28, 15), radius = 2.6 }, { blend = 3 })
clay:add(glaise.ellipsoid{ center = around(75, 28, 17), radii = {8, 4, 8} }, { blend = 2 })

-- From here on the clay only moves: none is added or lost.
local mass = clay:mass()

for i = 0, 7 do groove(4.5, 2.2, { around(45 * i + 10, 26, 66) }) end
for i = 0, 4 do groove(3.6, 1.9, { around(72 * i - 15, 14, 76) }) end
for i = 0, 19 do groove(2.6, 1.6, { around(18 * i, 33, 57), around(18 * i, 36, 53) }) end

groove(1.3, 1.1, curve(24, function(t) -- the door's arch
  return around(-22 * cos(math.pi * t), 20, 8 + 21 * sin(math.pi * t) ^ 0.55)
end))
for _, angle in ipairs{ -5, 5 } do -- its planks
  groove(0.8, 0.6, curve(12, function(t) return around(angle, 18, 24 - 13 * t) end))
end
for _, angle in ipairs{ -52, 48 } do groove(3.4, 2.8, { around(angle, 18, 33) }) end

for i = 1, 4 do groove(2.6, 1.0, { around(7 * (-1) ^ i - 3 * i, 21 + 3 * i, 7) }) end

assert(clay:mass() == mass)
print(("%.0f mm3 of clay in %d part"):format(clay:volume(), clay:parts()))
return clay
