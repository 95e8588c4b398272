-- A vase, thrown on the wheel from one lump, and then decorated.
local clay = glaise.clay{ cell = 0.8 }
clay:add(glaise.cylinder{ from = {0, 0, 0}, to = {0, 33, 0}, radius = 29, rounding = 4 })
clay.wheel = { axis = "y", speed = 2 }
local mass = clay:mass()

-- Open the lump with a finger, and draw the floor outwards.
local finger = glaise.capsule{ from = {0, -25, 0}, to = {0, 25, 0}, radius = 8 }
clay:stroke{ tool = finger, path = { {0, 70, 0}, {0, 39, 0}, {15, 39, 0} } }

-- Pull the wall up between a hand inside and a hand outside, along the vase's outline.
local function outline(y) return 28 + 9.5 * math.sin((y - 15) / 16) - 0.02 * y end
local inner, outer, wall = 14, 20, 4
local inside, outside = { {0, 20, 0} }, { {60, -4, 0} }
for y = 8, 128, 3 do
  local lean = math.atan(outline(y + 0.5) - outline(y - 0.5))
  local function beside(gap) return outline(y) + gap * math.cos(lean), y - gap * math.sin(lean) end
  local x, height = beside(-inner - wall / 2)
  inside[#inside + 1] = { x, math.max(height, 20), 0 }
  x, height = beside(outer + wall / 2)
  outside[#outside + 1] = { x, height, 0 }
end
clay:stroke{ tools = { { radius = inner, path = inside }, { radius = outer, path = outside } } }

assert(clay:mass() == mass and clay:parts() == 1)

-- Still on the wheel: score two lines, and hold a brush of pale slip between them.
local function on_wall(y, pressure) return { 0, y, outline(y) + wall / 2, pressure } end
for _, y in ipairs{ 57, 70 } do clay:stroke{ brush = "crease", radius = 2.5, path = { on_wall(y) } } end
clay:stroke{ brush = "paint", colour = "#efe2c8", radius = 2, softness = 0.3, path = { on_wall(59), on_wall(68) }, snap = true }

-- Off the wheel: flute the belly, and dimple the band.
clay.wheel = nil
clay.symmetry = { radial = 18 }
clay:stroke{ brush = "carve", radius = 5, strength = 0.45, snap = true,
             path = { on_wall(10, 0.2), on_wall(22), on_wall(42), on_wall(52, 0.4) } }
clay:stroke{ radius = 2.4, depth = 0.9, path = { on_wall(63.5) } }
return clay
