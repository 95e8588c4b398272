-- A sheet of the brushes. Top row: press, build, carve, crease. Then inflate, flatten, smooth,
-- smear. Bottom row: a stamp pressed in, a stamp along a path, a mirror, and radial symmetry.
local sheet = glaise.clay{ cell = 0.3 }

-- Adds a pebble to the sheet, and returns a function that gives points over its face.
local count = 0
local function pebble()
  local cx, cy = 50 * (count % 4), -46 * (count // 4)
  count = count + 1
  sheet:add(glaise.ellipsoid{ center = {cx, cy, 0}, radii = {23, 21, 11} })
  return function(x, y, pressure) return { cx + x, cy + y, 11, pressure } end
end

-- An S across the pebble, which starts lightly.
local function swash(at)
  local path = {}
  for i = 0, 30 do
    local t = i / 30
    path[#path + 1] = at(30 * t - 15, 4.5 * math.sin(2 * math.pi * t), math.min(0.2 + 3 * t, 1))
  end
  return path
end

local function picture(side, height_at)
  local rows = {}
  for row = 1, side do
    rows[row] = {}
    for column = 1, side do
      rows[row][column] = height_at((2 * column - 1) / side - 1, 1 - (2 * row - 1) / side)
    end
  end
  return rows
end

local function pimples(at)
  for x = -15, 15, 5 do
    for y = -12, 12, 4 do
      local center = sheet:nearest(at(x + math.random() * 2 - 1, y + math.random() - 0.5)).point
      center[3] = center[3] - 0.7
      sheet:add(glaise.sphere{ center = center, radius = 1.6, blend = 0.8 })
    end
  end
  return at
end

for _, brush in ipairs{ "press", "build", "carve", "crease", "inflate" } do
  sheet:stroke{ brush = brush, radius = brush == "press" and 3 or 5, path = swash(pebble()), snap = true }
end
local at = pebble()
for _, point in ipairs{ at(-9, 6), at(9, 6), at(0, -9) } do
  sheet:stroke{ brush = "flatten", radius = 18, strength = 1, path = { point }, snap = true }
end
for _, brush in ipairs{ "smooth", "smear" } do
  at = pimples(pebble())
  sheet:stroke{ brush = brush, radius = 9, strength = 0.9, path = { at(-14, 0), at(16, 0) }, snap = true }
end

sheet:stroke{ brush = "stamp", stamp = "fingerprint.png", radius = 17, strength = 0.2, invert = true,
              path = { pebble()(0, 0) } }

local chevron = picture(64, function(x, y)
  return math.max(1 - ((y + math.abs(x) - 0.4) / 0.35) ^ 2, 0) * (1 - x ^ 4)
end)
sheet:stroke{ brush = "stamp", stamp = chevron, radius = 3, strength = 0.9, spacing = 1.3, follow = true,
              path = swash(pebble()), snap = true }

at = pebble()
sheet.symmetry = { mirror = "x", center = at(0, 0) }
sheet:stroke{ brush = "build", radius = 4, snap = true,
              path = { at(0, 5), at(4, 10), at(10, 10), at(13, 5), at(10, -3), at(0, -12) } }

sheet.symmetry = nil
at = pebble()
sheet.symmetry = { radial = 9, axis = "z", center = at(0, 0) }
sheet:stroke{ brush = "crease", radius = 4, snap = true, path = { at(3, 0, 0.4), at(8, 1), at(12, 4), at(15, 8, 0.2) } }
return sheet
