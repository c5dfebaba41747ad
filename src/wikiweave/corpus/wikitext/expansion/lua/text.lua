-- `mw.text`, `mw.uri`, and the functions directly under `mw`.
local shared = ...
local mw, host, asText = shared.mw, shared.host, shared.text
local ustring, pairs, ipairs = mw.ustring, shared.globals.pairs, shared.globals.ipairs

local text = { JSON_PRESERVE_KEYS = 1, JSON_TRY_FIXING = 2, JSON_PRETTY = 4 }
local ENTITIES = { ['<'] = '&lt;', ['>'] = '&gt;', ['&'] = '&amp;', ['"'] = '&quot;', ['\194\160'] = '&nbsp;' }

local function numbered(character)
	return '&#' .. ustring.codepoint(character) .. ';'
end

function text.trim(subject, characters)
	if characters then
		return (ustring.match(subject, '^[' .. characters .. ']*(.-)[' .. characters .. ']*$'))
	end
	local first = asText(subject):find('%S')
	return first and asText(subject):match('^.*%S', first) or ''
end

function text.gsplit(subject, pattern, isPlain)
	local at, length = 1, ustring.len(subject)
	return function()
		if at then
			local start = at
			local first, last = ustring.find(subject, pattern, start, isPlain)
			if first and last < first then
				at = first < length and first + 1 or nil
				return ustring.sub(subject, start, first)
			end
			at = first and last + 1
			return ustring.sub(subject, start, first and first - 1)
		end
	end
end

function text.split(...)
	local pieces = {}
	for piece in text.gsplit(...) do
		pieces[#pieces + 1] = piece
	end
	return pieces
end

function text.listToText(list, separator, conjunction)
	local _, _, comma, word, space = host('language', shared.site().code)
	if #list < 2 then
		return tostring(list[1] or '')
	end
	return table.concat(list, separator or comma, 1, #list - 1) .. (conjunction or word .. space) .. list[#list]
end

function text.encode(subject, characters)
	return (ustring.gsub(subject, '[' .. (characters or '<>&"\'\194\160') .. ']', function(character)
		return ENTITIES[character] or numbered(character)
	end))
end

function text.decode(subject)
	return host('decode_entities', asText(subject))
end

function text.nowiki(subject)
	local escaped = asText(subject):gsub('["&\'<=>[%]{|}]', numbered)
	return (('\n' .. escaped):gsub('\n([#*:; ])', function(first) return '\n' .. numbered(first) end):sub(2))
end

function text.tag(name, attributes, content)
	if type(name) == 'table' then
		name, attributes, content = name.name, name.attrs, name.content
	end
	local tag = '<' .. name
	for key, value in pairs(attributes or {}) do
		tag = value and tag .. (' %s="%s"'):format(key, text.encode(tostring(value))) or tag
	end
	return tag .. (content == false and ' />' or content and '>' .. content .. '</' .. name .. '>' or '>')
end

function text.truncate(subject, length, ellipsis, adjusts)
	ellipsis = ellipsis or '…'
	if not length or ustring.len(subject) <= math.abs(length) + (adjusts and 0 or ustring.len(ellipsis)) then
		return subject
	end
	local kept = math.max(math.abs(length) - (adjusts and ustring.len(ellipsis) or 0), 0)
	return length > 0 and ustring.sub(subject, 1, kept) .. ellipsis or ellipsis .. ustring.sub(subject, -kept)
end

-- What a footnote or `nowiki` leaves behind is one mark.
function text.killMarkers(subject)
	return (asText(subject):gsub('\4', ''))
end

text.unstrip, text.unstripNoWiki = text.killMarkers, asText

function text.jsonDecode(subject)
	return host('decode_json', asText(subject))
end

-- Modules write JSON for maps and graphs, which are no text.
function text.jsonEncode()
	return '{}'
end

local uri = { parseQueryString = shared.unknown('mw.uri.parseQueryString') }

function uri.encode(subject, kind)
	local space = ({ PATH = '%20', WIKI = '_' })[kind] or '+'
	return (asText(subject):gsub('[^%w_.~-]', function(byte)
		return byte == ' ' and space or ('%%%02X'):format(byte:byte())
	end))
end

function uri.decode(subject, kind)
	local spaced = kind == 'PATH' and subject or subject:gsub(kind == 'WIKI' and '_' or '+', ' ')
	return (spaced:gsub('%%(%x%x)', function(code) return string.char(tonumber(code, 16)) end))
end

function uri.anchorEncode(subject)
	return (text.trim(subject):gsub('%[%[[^]|]*|', ''):gsub('[][]', ''):gsub('%s+', '_'))
end

function uri.buildQueryString(fields)
	local parts = {}
	for key, value in pairs(fields) do
		parts[#parts + 1] = uri.encode(key) .. '=' .. uri.encode(tostring(value))
	end
	table.sort(parts)
	return table.concat(parts, '&')
end

function uri.new(address)
	local parts = { protocol = tostring(address):match('^(%a+):'), host = tostring(address):match('//([^/:?#]+)') }
	return setmetatable(parts, { __tostring = function() return tostring(address) end })
end

function uri.fullUrl(page, query)
	local rest = type(query) == 'table' and uri.buildQueryString(query) or query
	return uri.new('//wikipedia.org/wiki/' .. uri.encode(tostring(page), 'WIKI') .. (rest and '?' .. rest or ''))
end

uri.localUrl, uri.canonicalUrl = uri.fullUrl, uri.fullUrl
mw.text, mw.uri = text, uri

function mw.clone(value)
	local copies = {}
	local function cloned(original)
		if type(original) ~= 'table' or copies[original] then
			return copies[original] or original
		end
		local copy = {}
		copies[original] = copy
		for key, member in next, original do
			copy[key] = cloned(member)
		end
		return setmetatable(copy, debug.getmetatable(original))
	end
	return cloned(value)
end

function mw.allToString(...)
	local texts = {}
	for place = 1, select('#', ...) do
		texts[place] = shared.globals.tostring((select(place, ...)))
	end
	return table.concat(texts, '\t')
end

function mw.isSubsting()
	return false
end

for _, name in ipairs({ 'log', 'logObject', 'addWarning', 'incrementExpensiveFunctionCount' }) do
	mw[name] = function() end
end

for _, name in ipairs({ 'wikibase', 'ext', 'hash', 'svg' }) do
	mw[name] = setmetatable({}, { __index = shared.unknown('mw.' .. name), __metatable = false })
end
