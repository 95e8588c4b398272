-- What a hand does to clay. `glaise run hand_prints.lua -- FOLDER` saves a picture of each scene.
local function show(name, clay, hand, view)
  if arg[1] then
    local path = arg[1] .. "/" .. name .. ".png"
    clay:save(path, { hands = hand, view = view, image = {800, 600}, quality = "final" })
  end
end

local function pinned(shape, cell, fluidity, pin)
  local clay = glaise.clay{ cell = cell }:add(shape)
  clay.fluidity = fluidity
  clay:pin(pin)
  return clay, clay:hands()
end

local function ball(fluidity)
  return pinned(glaise.sphere{ radius = 30 }, 1, fluidity, { radius = 10 })
end

local function bar(fluidity)
  local shape = glaise.capsule{ from = {-70, 0, 0}, to = {12, 0, 0}, radius = 10 }
  return pinned(shape, 1, fluidity, { center = {-70, 0, 0}, radius = 20 })
end

local function tilt(degrees) return { axis = {-1, 0, 0}, degrees = degrees } end
local POINTING, PINCHING = {0, 0, 1, 1, 1}, {1, 1, 0, 0, 0}

-- Firm clay opens the fingers before they touch, and then bears them without a mark.
local clay, hands = ball(0)
local untouched = clay:hash()
for _, scene in ipairs{ {"far", 65}, {"near", 33}, {"resting", 8} } do
  hands:move{ at = "index", position = {-12, scene[2], -12}, pressures = 0 }
  show(scene[1], clay, hands:state(), {-90, 5})
end
hands:let_go()
assert(clay:hash() == untouched)

clay, hands = ball(0.8)
hands:move{ at = "index", position = {0, 45, 0}, rotate = tilt(60), pressures = POINTING }
hands:move{ position = {0, 20, 0} }:move{ seconds = 0.3 }:move{ position = {0, 55, 0} }:let_go()
show("hole", clay, nil, {20, 42})

local loaf = glaise.ellipsoid{ center = {-6, -16, 12}, radii = {20, 16, 48} }
clay, hands = pinned(loaf, 1, 0.9, { center = {0, -1024, 0}, radius = 1000 })
hands:move{ at = "index", position = {0, 20, -15}, rotate = tilt(-20), pressures = POINTING }
hands:move{ position = {0, -22, -15} }:move{ position = {0, 40, -15} }:let_go()
show("finger", clay, nil, {-25, 58})

clay, hands = bar(0.8)
hands:move{ at = "pinch", position = {0, 0, 0} }:move{ pressures = PINCHING }:move{ seconds = 0.3 }
hands:move{ pressures = 0, seconds = 0.2 }:let_go()
show("pinch", clay, nil, {25, 25})

clay, hands = bar(0.3)
hands:move{ at = "pinch", position = {0, 0, 0} }:move{ pressures = {0.8, 0.8, 0, 0, 0} }
hands:move{ seconds = 0.2 }:move{ position = {35, 0, 0} }:move{ seconds = 0.3 }:let_go()
show("stretch", clay, hands:state(), {-160, 10})

local slab = glaise.box{ center = {0, -13, 0}, size = {190, 26, 240}, rounding = 8 }
clay, hands = pinned(slab, 2, 0.9, { center = {0, -1022, 0}, radius = 1000 })
local mass = clay:mass()
hands:move{ position = {10, 35, 70}, rotate = tilt(-3) }:move{ position = {10, -35, 70} }
hands:move{ seconds = 0.3 }:move{ position = {10, 50, 70}, seconds = 0.3 }:let_go()
assert(clay:mass() == mass)
show("palm", clay, nil, {10, 55})
return clay
