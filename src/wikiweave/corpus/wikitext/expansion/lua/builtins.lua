-- The standard library, as far as it is safe, and the small libraries that Scribunto can `require`.
local shared = ...
local host, spend, caught, copy = shared.host, shared.spend, shared.caught, shared.copy
local insert, remove, sort, concat = table.insert, table.remove, table.sort, table.concat
local getmetatable, rawget, type, next = getmetatable, rawget, type, next

local globals = { _VERSION = _VERSION }
for _, name in ipairs({
	'assert', 'error', 'next', 'rawequal', 'rawget', 'rawset', 'select', 'setmetatable', 'tonumber', 'type', 'unpack',
}) do
	globals[name] = _G[name]
end

local function withMetamethod(name, plain)
	return function(value)
		local metatable = type(value) == 'table' and debug.getmetatable(value)
		return (metatable and rawget(metatable, name) or plain)(value)
	end
end

globals.pairs, globals.ipairs = withMetamethod('__pairs', pairs), withMetamethod('__ipairs', ipairs)

function globals.getmetatable(value)
	return type(value) == 'table' and getmetatable(value) or nil
end

-- Without addresses, which differ from run to run.
function globals.tostring(value)
	local kind, metatable = type(value), debug.getmetatable(value)
	if (kind == 'table' or kind == 'function') and not (metatable and rawget(metatable, '__tostring')) then
		return kind
	end
	return tostring(value)
end

function globals.pcall(...)
	return caught(pcall(...))
end

function globals.xpcall(work, handler)
	local function handled(succeeded, ...)
		if succeeded then
			return true, ...
		end
		return false, handler((...))
	end
	return handled(caught(pcall(work)))
end

-- A sparse table's length can be huge, and these walk all of it.
local function charged(work)
	return function(list, ...)
		if type(list) == 'table' and #list > 1000 then
			spend(#list)
		end
		return work(list, ...)
	end
end

local insertAt, removeAt = charged(insert), charged(remove)
local tables = { sort = charged(sort), concat = charged(concat), maxn = table.maxn, getn = table.getn }

function tables.insert(list, ...)
	if select('#', ...) == 1 then
		return insert(list, ...)
	end
	local place = tonumber((...)) or 0
	if not (place > -1000 and place < 2 ^ 30) then
		error('position out of bounds', 0)
	end
	return insertAt(list, ...)
end

function tables.remove(list, place)
	return (place and removeAt or remove)(list, place)
end

local maths = copy(math)
maths.random, maths.randomseed = shared.unknown('a random number'), function() end

local times = { difftime = os.difftime }

function times.clock()
	return 0
end

function times.time(at)
	if not at then
		return host('time')
	end
	return host('time', at.year, at.month, at.day, at.hour or 12, at.min or 0, at.sec or 0)
end

function times.date(pattern, time)
	return os.date('!' .. shared.text(pattern or '%c'):gsub('^!', ''), time or host('time'))
end

shared.globals = globals
shared.libraries = {
	string = shared.string,
	table = tables,
	math = maths,
	os = times,
	debug = { traceback = function(message) return message or '' end },
}

local util = {}

local function refuse(place, name, expected, value)
	error(('bad argument %s to %s (%s expected, got %s)'):format(tostring(place), tostring(name), expected, type(value)), 0)
end

function util.checkType(name, place, value, expected, mayBeNil)
	if type(value) ~= expected and not (mayBeNil and value == nil) then
		refuse(place, name, expected, value)
	end
end

function util.checkTypeMulti(name, place, value, kinds)
	for _, kind in ipairs(kinds) do
		if type(value) == kind then
			return
		end
	end
	refuse(place, name, concat(kinds, ' or '), value)
end

function util.checkTypeForIndex(index, value, expected)
	util.checkType('an index', index, value, expected)
end

util.checkTypeForNamedArg = util.checkType

function util.makeCheckSelfFunction(library, _, object)
	return function(self)
		if self ~= object then
			error(library .. ': call its methods with a colon', 0)
		end
	end
end

local bits = {}

local function bitwise(start, keeps)
	return function(...)
		local result = start
		for _, operand in ipairs({ ... }) do
			local combined, other = 0, operand % 2 ^ 32
			for place = 0, 31 do
				local ones = math.floor(result / 2 ^ place) % 2 + math.floor(other / 2 ^ place) % 2
				combined = combined + (keeps[ones] and 2 ^ place or 0)
			end
			result = combined
		end
		return result
	end
end

bits.band = bitwise(2 ^ 32 - 1, { [2] = true })
bits.bor = bitwise(0, { true, true })
bits.bxor = bitwise(0, { true })
bits.bnot = function(value) return (-1 - value) % 2 ^ 32 end
bits.btest = function(...) return bits.band(...) ~= 0 end
bits.lshift = function(value, places) return math.floor(value % 2 ^ 32 * 2 ^ places) % 2 ^ 32 end
bits.rshift = function(value, places) return bits.lshift(value, -places) end
bits.extract = function(value, place, width) return bits.rshift(value, place) % 2 ^ (width or 1) end

shared.required = { libraryUtil = util, bit32 = bits, strict = {}, ustring = shared.mw.ustring }
