-- A fisherman in plasticine. He faces +Z, and the mirror makes one side of him from the other.
local clay = glaise.clay{ cell = 0.3 }
local skin, rosy, ginger = "#efb78e", "#e5705f", "#c4601f"
local red, navy, white = "#c93a30", "#2f5578", "#fbf7ec"
clay.symmetry = "x"

local function lump(colour, center, radii, blend)
  clay:add(glaise.ellipsoid{ center = center, radii = radii }, { colour = colour, blend = blend })
end

-- The surface at (x, y), seen from the front.
local function front(x, y, pressure)
  local p = clay:pick{ from = {x, y, 100}, direction = {0, 0, -1} }.point
  return { p.x, p.y, p.z, pressure }
end

-- A path along the grin, from the middle to its corner.
local function grin(middle, corner, width, last_pressure)
  local path = {}
  for t = 0, 1, 1 / 8 do
    path[#path + 1] = front(width * t, middle + (corner - middle) * t ^ 2.5, 1 + (last_pressure - 1) * t ^ 3)
  end
  return path
end

-- Block in the skull, jaw and neck, pull the cheeks out, and smooth them.
lump(skin, {0, 11, 0}, {20, 28, 19})
lump(skin, {0, -12, 4}, {23, 18, 19}, 8)
lump(skin, {0, -30, 0}, {12, 14, 12}, 3)
clay:grab{ at = {20, -9, 11}, radius = 7, move = {4, 3, 2} }
clay:stroke{ brush = "smooth", radius = 8, snap = true, path = { {21, 4, 6}, {26, -8, 10}, {18, -22, 10} } }

-- Stick an ear on, and hollow it with a thumb.
lump(skin, {25, 8, -2}, {7.5, 9, 3.5}, 2)
clay:stroke{ brush = "press", radius = 4, path = { {26.5, 10, 7}, {26.5, 9.5, 3}, {25, 6.5, 3} } }

-- The mouth: a lip, a groove painted dark, a dimple, and teeth.
clay:stroke{ brush = "build", radius = 4, path = grin(-21, -10, 18, 0.2) }
clay:stroke{ brush = "carve", radius = 5.5, strength = 1, path = grin(-15, -7, 17, 0.5) }
clay:stroke{ colour = "#431316", radius = 3, softness = 0, path = grin(-16, -8, 16, 1) }
clay:stroke{ brush = "crease", radius = 3, path = { front(18, -2, 0.2), front(21, -5), front(22, -9, 0.2) } }
for x = 2.1, 11, 4.1 do
  clay:add(glaise.box{ center = front(x, -11.8 + x * x / 50), size = {4.1, 5.4, 3.4}, rounding = 1.3,
                       rotate = { axis = {0, 1, 1}, degrees = 2.8 * x } }, { colour = white })
end

-- Beads for eyes, in pressed sockets; a nose; and some weather on the cheeks.
clay:stroke{ brush = "press", radius = 6.5, depth = 2, path = { front(6.3, 14) } }
lump(white, {6.3, 14, 17.5}, {6.2, 6.6, 6})
lump("#17120f", {5.6, 14.4, 22.2}, {2.5, 2.6, 1.9})
lump(skin, {0, 3.5, 25}, {8, 6.5, 8.5})
for _, spot in ipairs{ front(0, 4), front(17, 1) } do
  clay:stroke{ colour = rosy, radius = 9, softness = 1, strength = 0.7, path = { spot } }
end

-- Brows and a moustache, from tapering rolls of clay.
local function roll(from, to, sag, radius)
  for t = 0, 1, 1 / 64 do
    local function between(i) return from[i] + (to[i] - from[i]) * t end
    local r = radius * (1 - 0.7 * t * t)
    lump(ginger, { between(1), between(2) - sag * 4 * t * (1 - t), between(3) }, {r, r, r})
  end
end
roll({4.5, 25.4, 16.5}, {16.5, 18.5, 13.5}, -1.9, 2.3)
roll({1.5, -3.8, 23.5}, {20, 1.5, 22}, 3.4, 3.8)
for y = -1.4, 1.4, 1.4 do
  clay:stroke{ brush = "crease", radius = 1.4, snap = true,
               path = { front(4, y - 5.2), front(10, y - 5.2), front(15, 0.7 * y - 3.2, 0.3) } }
end

-- A hat and a jersey, ribbed all round at once.
lump(red, {0, 35, 0}, {16.5, 15, 16.5})
lump(white, {0, 53, 0}, {5.5, 5.5, 5.5})
lump(navy, {0, -49, 0}, {31, 15, 19})
clay:add(glaise.torus{ center = {0, 33, 0}, radius = 14.5, tube_radius = 4.8 }, { colour = red })
clay:add(glaise.torus{ center = {0, -33, 0}, radius = 13, tube_radius = 5 }, { colour = navy })
clay:carve(glaise.box{ center = {0, -63, 0}, size = {80, 24, 60} }, { blend = 2 })
clay.symmetry = { radial = 26 }
for _, y in ipairs{ 33, -33 } do
  clay:stroke{ brush = "crease", radius = 2.2, snap = true, path = { {0, y - 5, 19}, {0, y, 20}, {0, y + 5, 18} } }
end

-- The sculptor's thumb leaves its mark.
clay.symmetry = nil
for _, spot in ipairs{ front(6, 43), front(-14, -43), front(17, -44) } do
  clay:stroke{ brush = "stamp", stamp = "fingerprint.png", radius = 8, strength = 0.12, invert = true, path = { spot } }
end
return clay
