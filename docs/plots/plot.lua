-- A small SVG plotter for the manual. From the project's root: glaise run docs/plots/NAME.lua
--
--     local plot = require("plot")
--     plot.save("docs/pictures/sine.svg", { title = "A sine", x = "seconds", y = "mm",
--       { name = "height", points = plot.sample(math.sin, 0, 6) },
--       { name = "keys", points = { {0, 0}, {3, 0.14} }, dots = true } })
--
-- Each table after the path is a panel, and they stand side by side. A panel may have `equal = true`
-- for one scale on both axes. A series may be `dashed`, and may pick its `colour` from 1 to 6.
local plot = {}

-- Middle tones, which read on a light page and on a dark one.
local INK = "#808890"
local COLOURS = { "#d9662e", "#3388dd", "#2f9e63", "#b05fd3", "#b8920f", "#dd5080" }
local HEIGHT, LEFT, RIGHT, TOP, BOTTOM, LEGEND_ROW = 290, 58, 16, 30, 42, 18

function plot.sample(f, from, to, count)
  local points = {}
  count = count or 120
  for i = 0, count do
    local x = from + (to - from) * i / count
    points[i + 1] = { x, (f(x)) }
  end
  return points
end

local function text(x, y, words, anchor, extra)
  local safe = tostring(words):gsub("&", "&amp;"):gsub("<", "&lt;"):gsub(">", "&gt;")
  return ('<text x="%.1f" y="%.1f" text-anchor="%s" %s>%s</text>'):format(x, y, anchor, extra or "", safe)
end

local function range(panel, axis)
  local low, high = math.huge, -math.huge
  for _, series in ipairs(panel) do
    for _, point in ipairs(series.points) do
      low, high = math.min(low, point[axis]), math.max(high, point[axis])
    end
  end
  assert(high - low >= 0 and high - low < math.huge, "a panel needs finite points")
  local margin = high > low and (high - low) * 0.03 or 1
  return { middle = (low + high) / 2, size = high - low + 2 * margin }
end

-- Round numbers within a range.
local function ticks(within)
  local step = 10 ^ math.floor(math.log(within.size / 6, 10))
  for _, factor in ipairs{ 2, 2.5, 2 } do
    if within.size / step > 7 then step = step * factor end
  end
  local found = {}
  for i = math.ceil((within.middle - within.size / 2) / step), (within.middle + within.size / 2) / step do
    found[#found + 1] = i * step
  end
  return found
end

local function stroke(series, colour, path)
  return ('<path d="%s" fill="none" stroke="%s" stroke-width="%d" stroke-linecap="round" stroke-linejoin="round"%s/>')
    :format(path, colour, series.dots and 6 or 2, series.dashed and ' stroke-dasharray="4 5"' or "")
end

-- Appends a panel to `out`, and returns the height that it needs.
local function draw(out, panel, offset, width)
  local left, wide, tall = offset + LEFT, width - LEFT - RIGHT, HEIGHT - TOP - BOTTOM
  local xs, ys = range(panel, 1), range(panel, 2)
  if panel.equal then
    local unit = math.max(xs.size / wide, ys.size / tall)
    xs.size, ys.size = unit * wide, unit * tall
  end
  local function across(x) return left + wide * (0.5 + (x - xs.middle) / xs.size) end
  local function down(y) return TOP + tall * (0.5 - (y - ys.middle) / ys.size) end
  local function add(line) out[#out + 1] = line end
  local grid = '<path d="M%.1f %.1f%s%.1f" stroke="' .. INK .. '" opacity="0.25"/>'
  for _, x in ipairs(ticks(xs)) do
    add(grid:format(across(x), TOP, "v", tall) .. text(across(x), TOP + tall + 16, ("%g"):format(x), "middle"))
  end
  for _, y in ipairs(ticks(ys)) do
    add(grid:format(left, down(y), "h", wide) .. text(left - 6, down(y) + 4, ("%g"):format(y), "end"))
  end
  add(text(left + wide / 2, 18, panel.title or "", "middle", 'font-weight="bold"'))
  add(text(left + wide / 2, HEIGHT - 8, panel.x or "", "middle"))
  add(text(-TOP - tall / 2, offset + 14, panel.y or "", "middle", 'transform="rotate(-90)"'))
  local x, y = left, HEIGHT - 6
  for i, series in ipairs(panel) do
    local colour, path = COLOURS[((series.colour or i) - 1) % #COLOURS + 1], {}
    for j, point in ipairs(series.points) do
      path[j] = ("%s%.1f %.1f%s"):format((j == 1 or series.dots) and "M" or "L", across(point[1]),
                                         down(point[2]), series.dots and "h0" or "")
    end
    add(stroke(series, colour, table.concat(path)))
    if series.name then
      local needed = 36 + 7 * utf8.len(series.name)
      if y < HEIGHT or x + needed > offset + width then x, y = left, y + LEGEND_ROW end
      add(stroke(series, colour, (series.dots and "M%.1f %.1fm8 0h0" or "M%.1f %.1fh16"):format(x, y - 4)))
      add(text(x + 22, y, series.name, "start"))
      x = x + needed
    end
  end
  return y + 8
end

function plot.save(path, ...)
  local panels, out, height = { ... }, {}, 0
  local width = #panels == 1 and 600 or 400
  for i, panel in ipairs(panels) do
    height = math.max(height, draw(out, panel, (i - 1) * width, width))
  end
  local file <close> = assert(io.open(path, "w"))
  file:write(('<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d" ')
               :format(width * #panels, height, width * #panels, height),
             'font-family="sans-serif" font-size="12" fill="', INK, '">\n', table.concat(out, "\n"), "\n</svg>\n")
end

return plot
