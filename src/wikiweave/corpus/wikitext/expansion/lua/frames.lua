-- The `frame` that a module's function is given. Python knows it by its number.
local shared = ...
local host, pairs, tostring = shared.host, shared.globals.pairs, tostring

local function arguments(number)
	local values = {}
	local function value(_, key)
		local name = tostring(key)
		values[name] = values[name] or host('argument', number, name)
		return values[name]
	end
	return setmetatable({}, {
		__index = value,
		__pairs = function()
			local all = {}
			for _, name in ipairs(host('argument_names', number)) do
				all[name:find('^%-?[1-9]%d*$') and tonumber(name) or name] = value(nil, name)
			end
			return next, all
		end,
		__ipairs = function(args)
			return function(_, place)
				local found = value(nil, place + 1)
				return found and place + 1, found
			end, args, 0
		end,
	})
end

local function asArgument(value)
	return value == true and '1' or value == false and '' or shared.text(value)
end

-- Names and values in turn. The positional ones come first, with empty names.
local function flattened(given, from)
	local flat, last = {}, from - 1
	while given[last + 1] ~= nil do
		last = last + 1
		flat[#flat + 1] = ''
		flat[#flat + 1] = asArgument(given[last])
	end
	for key, value in pairs(given) do
		if type(key) ~= 'number' or key > last then
			flat[#flat + 1] = tostring(key)
			flat[#flat + 1] = asArgument(value)
		end
	end
	return unpack(flat)
end

function shared.frame(number, parent)
	local frame = { args = arguments(number) }

	function frame:getParent() return parent end
	function frame:getTitle() return host('frame_title', number) end
	function frame:argumentPairs() return pairs(self.args) end

	function frame:getArgument(name)
		local value = self.args[type(name) == 'table' and name.name or name]
		return { expand = function() return value end }
	end

	function frame:newChild(options)
		local title = tostring(options.title or self:getTitle())
		return shared.frame(host('child_frame', number, title, flattened(options.args or {}, 1)), self)
	end

	function frame:preprocess(text)
		return host('preprocess', number, tostring(type(text) == 'table' and text.text or text))
	end

	function frame:expandTemplate(options)
		return host('call', number, tostring(options.title), true, flattened(options.args or {}, 1))
	end

	function frame:callParserFunction(name, given, ...)
		if type(name) == 'table' then
			name, given = name.name, name.args
		end
		given = type(given) == 'table' and given or { given, ... }
		if name:find(':', 1, true) then
			return host('call', number, name, false, flattened(given, 1))
		end
		return host('call', number, name .. ':' .. asArgument(given[1] or ''), false, flattened(given, 2))
	end

	function frame:extensionTag(name, content)
		if type(name) == 'table' then
			name, content = name.name, name.content
		end
		return self:callParserFunction('#tag', name, content or '')
	end

	return frame
end
