-- `mw.html`, which builds elements.
local shared = ...
local encode, pairs, tostring = shared.mw.text.encode, shared.globals.pairs, shared.globals.tostring

local VOID = { br = true, hr = true, wbr = true, img = true, col = true, link = true, meta = true }
local methods = {}
local Element = { __index = methods, __metatable = false }

local function create(name, options)
	return setmetatable({
		tagName = name ~= '' and name or nil,
		selfClosing = VOID[name or ''] or options and options.selfClosing,
		parent = options and options.parent,
		nodes = {},
		attributes = {},
		styles = {},
	}, Element)
end

-- Attributes and styles keep their order, so each is a list of names and values.
local function set(list, name, value)
	if type(name) == 'table' then
		for key, own in pairs(name) do
			set(list, key, own)
		end
		return
	end
	for place, entry in ipairs(list) do
		if entry.name == name then
			table.remove(list, place)
			break
		end
	end
	list[#list + 1] = value ~= nil and { name = name, val = value } or nil
end

function methods:node(child)
	self.nodes[#self.nodes + 1] = child or nil
	return self
end

function methods:wikitext(...)
	for _, text in ipairs({ ... }) do
		self:node(text)
	end
	return self
end

function methods:newline()
	return self:node('\n')
end

function methods:tag(name, options)
	local child = create(name, { parent = self, selfClosing = options and options.selfClosing })
	self:node(child)
	return child
end

function methods:attr(name, value)
	if name == 'style' then
		self.styles = {}
		return self:cssText(value)
	end
	set(self.attributes, name, value)
	return self
end

function methods:getAttr(name)
	for _, entry in ipairs(self.attributes) do
		if entry.name == name then
			return entry.val
		end
	end
end

function methods:addClass(class)
	local earlier = self:getAttr('class')
	return class and self:attr('class', earlier and earlier .. ' ' .. class or class) or self
end

function methods:css(name, value)
	set(self.styles, name, value)
	return self
end

function methods:cssText(css)
	self.styles[#self.styles + 1] = css and { val = css } or nil
	return self
end

function methods:done()
	return self.parent or self
end

function methods:allDone()
	return self.parent and self.parent:allDone() or self
end

local function write(element, pieces)
	local name = element.tagName
	if name then
		local tag, styles = '<' .. name, {}
		for _, entry in ipairs(element.attributes) do
			tag = tag .. ' ' .. entry.name .. '="' .. encode(tostring(entry.val), '<>&"') .. '"'
		end
		for place, entry in ipairs(element.styles) do
			styles[place] = (entry.name and entry.name .. ':' or '') .. tostring(entry.val)
		end
		tag = tag .. (styles[1] and ' style="' .. encode(table.concat(styles, ';'), '<>&"') .. '"' or '')
		pieces[#pieces + 1] = tag .. (element.selfClosing and ' />' or '>')
	end
	for _, node in ipairs(element.nodes) do
		if debug.getmetatable(node) == Element then
			write(node, pieces)
		else
			pieces[#pieces + 1] = tostring(node)
		end
	end
	pieces[#pieces + 1] = name and not element.selfClosing and '</' .. name .. '>' or nil
	return pieces
end

function Element.__tostring(element)
	return table.concat(write(element, {}))
end

shared.mw.html = { create = create }
