-- Loading modules. Each `#invoke` has globals of its own, so that none can affect the next.
local shared = ...
local host, copy, limitMemory = shared.host, shared.copy, shared.limitMemory

local MODULE_NAMESPACE = 828
local chunks, data = {}, {}
local COPIED = { ustring = true, text = true, uri = true, html = true, title = true, language = true, message = true }

local function chunkOf(name)
	if not chunks[name] then
		local source = host('source', name, 0)
		-- Bytecode is not checked by Lua, and could leave the sandbox.
		if not source or source:byte() == 27 then
			error('module ' .. name .. ' not found', 0)
		end
		shared.spend(#source)
		chunks[name] = assert(loadstring(source, '=' .. name))
	end
	return chunks[name]
end

local function environment(frame)
	local globals, loaded = copy(shared.globals), {}
	for name, library in next, shared.libraries do
		globals[name] = copy(library)
	end
	local mw = copy(shared.mw)
	for name in next, COPIED do
		mw[name] = copy(mw[name])
	end
	globals._G, globals.mw, globals.package = globals, mw, { loaded = loaded }

	function globals.require(name)
		if shared.required[name] then
			return copy(shared.required[name])
		elseif loaded[name] == nil then
			loaded[name] = setfenv(chunkOf(name), globals)(name) or true
		end
		return loaded[name]
	end

	function mw.getCurrentFrame()
		return frame
	end

	-- Large tables of data are read once for all pages, unless they depend on the page.
	function mw.loadData(name)
		if data[name] then
			return data[name]
		end
		local own = environment(frame)
		local getCurrentTitle, isOfPage = own.mw.title.getCurrentTitle, false
		function own.mw.title.getCurrentTitle()
			isOfPage = true
			return getCurrentTitle()
		end
		local value = own.require(name)
		data[name] = not isOfPage and value or nil
		return value
	end

	function mw.loadJsonData(name)
		data[name] = data[name] or host('decode_json', host('source', name, MODULE_NAMESPACE))
		return data[name]
	end

	return globals
end

local function run(module, name, own, parent)
	shared.isRunning = true
	limitMemory()
	local frame = shared.frame(own, shared.frame(parent))
	local results = { environment(frame).require(module)[name](frame) }
	for place, result in ipairs(results) do
		results[place] = shared.globals.tostring(result)
	end
	return table.concat(results)
end

function shared.invoke(...)
	local wasRunning = shared.isRunning
	local succeeded, result = pcall(run, ...)
	limitMemory(false)
	shared.isRunning = wasRunning
	local stopped = shared.stopped or result == 'not enough memory' and not succeeded and 'needs too much memory'
	if stopped == 'was stopped' then
		-- Python knows why, and an outer module may go on.
		shared.stopped = nil
	elseif stopped then
		shared.stopped = stopped
		return 'limit', stopped
	end
	return succeeded and 'done' or 'failed', type(result) == 'string' and result or ''
end
