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

-- Press the lip level with a finger. No clay has been added or lost.
local top = select(2, clay:bounds()).y
clay:stroke{ radius = 8, path = { {outline(top) - 2, top + 9, 0}, {outline(top) - 2, top + 6, 0} } }
assert(clay:mass() == mass and clay:parts() == 1)

-- Take finer cells for the decoration, and hold brushes of slip against the turning pot.
clay:resample{ cell = 0.5 }
local function on_wall(y, pressure) return { 0, y, outline(y) + wall / 2, pressure } end
local function band(colour, radius, from, to)
  clay:stroke{ colour = colour, radius = radius, softness = 0, snap = true, path = { on_wall(from), on_wall(to) } }
end
band("#2b5d73", 7, 64, top)
band("#efe2c8", 2, 58, 68)
band("#efe2c8", 1.6, 74, 74)

-- Off the wheel: flute the belly, and dot the band.
clay.wheel = nil
clay.symmetry = { radial = 18 }
clay:stroke{ brush = "carve", radius = 5, strength = 0.5, snap = true,
             path = { on_wall(10, 0.2), on_wall(22), on_wall(42), on_wall(51, 0.4) } }
clay:add(glaise.sphere{ center = clay:nearest{0, 63, outline(63) + wall}.point, radius = 2.4 }, { colour = "#2b5d73" })
return clay
