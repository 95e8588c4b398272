-- Pieces of clay dropped into a clay bowl: glaise run docs/plots/bowl.lua -o bowl.png --view 20,35
local bowl = glaise.clay{ cell = 0.6 }
bowl:add(glaise.sphere{ center = {0, 46, 0}, radius = 48 }, { colour = "#e9dfcb" })
bowl:add(glaise.cylinder{ from = {0, -4, 0}, to = {0, 6, 0}, radius = 20, rounding = 2 },
  { colour = "#e9dfcb", blend = 3 })
bowl:carve(glaise.sphere{ center = {0, 46, 0}, radius = 43 })
bowl:carve(glaise.box{ center = {0, 70, 0}, size = {120, 76, 120} }, { blend = 2 })

local shapes = {
  { "#c8402f", glaise.sphere{ radius = 10 } },
  { "#2f6fb5", glaise.box{ size = 16, rounding = 2.5 } },
  { "#e3b02b", glaise.capsule{ from = {-11, 0, 0}, to = {11, 0, 0}, radius = 5.5 } },
  { "#4c9a4f", glaise.ellipsoid{ radii = {13, 8, 9} } },
  { "#8a5bb0", glaise.cylinder{ from = {0, -5, 0}, to = {0, 5, 0}, radius = 10, rounding = 2 } },
  { "#e57f35", glaise.torus{ radius = 10, tube_radius = 4 } },
}

local world = glaise.world()
world:add{ shape = bowl, fixed = true }
local pieces = {}
for i, item in ipairs(shapes) do
  local clay = glaise.clay{ cell = 0.6 }:add(item[2], { colour = item[1] })
  local body = world:add{ shape = clay, restitution = 0.2,
    position = { 17 * math.cos(2.2 * i), 20 + 14 * i, 17 * math.sin(2.2 * i) },
    rotate = { axis = {1, 2, i}, degrees = 50 * i } }
  pieces[i] = { clay = clay, body = body }
end

local blows = world:advance(3)
print(#blows .. " impacts")

local scene = { bowl }
for _, piece in ipairs(pieces) do
  local now = world:body(piece.body)
  scene[#scene + 1] = piece.clay:move{ rotate = now.rotate, offset = now.position }
end
return table.unpack(scene)
