-- `string` and `mw.ustring`. Lua's own matcher cannot be stopped, so it gets only what is surely quick.
local shared = ...
local host, spend = shared.host, shared.spend
local raw = shared.copy(string)
local concat, unpack, type, tostring = table.concat, unpack, type, tostring

local MAX_STEPS, UNCHECKED_STEPS, MAX_PATTERN, MAX_REPEATED = 2e7, 1e5, 200, 2 ^ 24
local shapes, shapeCount = {}, 0

local function text(value)
	if type(value) == 'number' then
		return tostring(value)
	elseif type(value) ~= 'string' then
		error('bad argument (string expected, got ' .. type(value) .. ')', 0)
	end
	return value
end

local function shapeOf(pattern)
	local _, repeats = raw.gsub(raw.gsub(pattern, '%%[^b%d]', ''), '[*+%%-]', '')
	local _, options = raw.gsub(pattern, '?', '')
	if shapeCount > 5000 then
		shapes, shapeCount = {}, 0
	end
	local shape = {
		power = repeats + 1,
		factor = (#pattern + 1) * 2 ^ options,
		-- Unicode's punctuation is not C's, even in ASCII.
		isAscii = not raw.find(pattern, '[\128-\255]') and not raw.find(pattern, '%%[pP]'),
	}
	shapes[pattern], shapeCount = shape, shapeCount + 1
	return shape
end

local function isNative(subject, pattern, isUnicode)
	if #pattern > MAX_PATTERN then
		return false
	end
	local shape = shapes[pattern] or shapeOf(pattern)
	local steps = (#subject + 1) ^ shape.power * shape.factor
	if steps > MAX_STEPS then
		return false
	elseif steps > UNCHECKED_STEPS then
		spend(1)
	end
	return not isUnicode or shape.isAscii and not raw.find(subject, '[\128-\255]')
end

local function withoutLast(...)
	local count = select('#', ...)
	if count == 0 then
		return nil
	end
	return unpack({ ... }, 1, count - 1)
end

local function capturesOrWhole(first, _, ...)
	if not first then
		return nil
	elseif select('#', ...) == 1 then
		return ...
	end
	return withoutLast(...)
end

local function replacementOf(replacement, found, at, captures)
	local whole, kind = found[at], type(replacement)
	local first, last = captures > 0 and at + 1 or at, at + captures
	local value
	if kind == 'function' then
		value = replacement(unpack(found, first, last))
	elseif kind == 'table' then
		value = replacement[found[first]]
	else
		value = raw.gsub(text(replacement), '%%(.)', function(code)
			local number = tonumber(code)
			if number and number > math.max(captures, 1) then
				error('invalid capture index', 0)
			end
			return number == 0 and whole or number and found[first + number - 1] or code
		end)
	end
	return value and text(value) or whole
end

local function patternFunctions(library, isUnicode)
	function library.find(subject, pattern, start, isPlain)
		subject, pattern = text(subject), text(pattern)
		if isNative(subject, pattern, isUnicode) then
			return raw.find(subject, pattern, start, isPlain)
		end
		return withoutLast(host('find', subject, pattern, tonumber(start) or 1, not not isPlain, isUnicode))
	end

	function library.match(subject, pattern, start)
		subject, pattern = text(subject), text(pattern)
		if isNative(subject, pattern, isUnicode) then
			return raw.match(subject, pattern, start)
		end
		return capturesOrWhole(host('find', subject, pattern, tonumber(start) or 1, false, isUnicode))
	end

	function library.gmatch(subject, pattern)
		subject, pattern = text(subject), text(pattern)
		if #subject < 200 and isNative(subject, pattern, isUnicode) then
			return raw.gmatch(subject, pattern)
		end
		local found, at = host('matches', subject, pattern, math.huge, isUnicode, false), 3
		local captures = found[1]
		return function()
			if at < #found then
				local whole = at
				at = at + captures + 2
				return unpack(found, captures > 0 and whole + 1 or whole, whole + captures)
			end
		end
	end

	function library.gsub(subject, pattern, replacement, most)
		subject, pattern = text(subject), text(pattern)
		if type(replacement) == 'string' and #replacement > MAX_PATTERN then
			spend(#replacement * (#subject + 1) / 1000)
		end
		if isNative(subject, pattern, isUnicode) then
			return raw.gsub(subject, pattern, replacement, most)
		end
		local found, pieces = host('matches', subject, pattern, tonumber(most) or math.huge, isUnicode, true), {}
		for at = 3, #found - 1, found[1] + 2 do
			pieces[#pieces + 1] = found[at - 1]
			pieces[#pieces + 1] = replacementOf(replacement, found, at, found[1])
		end
		return concat(pieces) .. found[#found], #pieces / 2
	end

	return library
end

local bytes = patternFunctions({
	byte = raw.byte,
	char = raw.char,
	format = raw.format,
	len = raw.len,
	lower = raw.lower,
	reverse = raw.reverse,
	sub = raw.sub,
	upper = raw.upper,
}, false)

function bytes.rep(subject, count)
	if (tonumber(count) or 0) * (#text(subject) + 1) > MAX_REPEATED then
		shared.stop('needs too much memory')
	end
	spend((tonumber(count) or 0) > 0 and count / 10 or 0)
	return raw.rep(subject, count)
end

local ustring = patternFunctions({ byte = raw.byte, format = raw.format, rep = bytes.rep }, true)
ustring.maxPatternLength, ustring.maxStringLength = 10000, 2 ^ 21

local function isAscii(subject)
	return not raw.find(subject, '[\128-\255]')
end

function ustring.len(subject)
	subject = text(subject)
	return isAscii(subject) and #subject or host('length', subject)
end

function ustring.isutf8(subject)
	return ustring.len(subject) ~= nil
end

function ustring.sub(subject, first, last)
	subject, first, last = text(subject), tonumber(first) or 1, tonumber(last) or -1
	return isAscii(subject) and raw.sub(subject, first, last) or host('sub', subject, first, last)
end

function ustring.codepoint(subject, first, last)
	return unpack(host('codePoints', text(subject), first or 1, last or first or 1))
end

function ustring.gcodepoint(subject, first, last)
	local codes, at = host('codePoints', text(subject), first or 1, last or -1), 0
	return function()
		at = at + 1
		return codes[at]
	end
end

function ustring.byteoffset(subject, count, start)
	local at, left = start or 1, count or 1
	for place in raw.gmatch(text(subject), '()[^\128-\191]') do
		left = place >= at and left - 1 or left
		if left == 0 then
			return place
		end
	end
end

function ustring.char(...)
	return host('characters', ...)
end

function ustring.upper(subject)
	return host('withCase', text(subject), true)
end

function ustring.lower(subject)
	return host('withCase', text(subject), false)
end

for _, form in ipairs({ 'C', 'D', 'KC', 'KD' }) do
	ustring['toNF' .. form] = function(subject)
		return host('normalised', text(subject), form)
	end
end

bytes.gfind, bytes.uupper, bytes.ulower = bytes.gmatch, ustring.upper, ustring.lower
-- Methods such as `s:find` must not lead to the raw functions.
getmetatable('').__index = bytes
shared.string, shared.mw, shared.text = bytes, { ustring = ustring }, text
