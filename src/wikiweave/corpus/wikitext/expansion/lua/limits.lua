-- Limits on a module's time and memory, and its one way to Python.
-- Each file of this folder is given the same table, which no module can reach.
local shared = ...
local ask, limitMemory, clock = shared.ask, shared.limitMemory, os.clock

local HOOK_INSTRUCTIONS = 1000
local instructions, deadline = 0, 0

-- Once it is set, `pcall` catches nothing.
shared.stopped = nil

function shared.stop(reason)
	shared.stopped = shared.stopped or reason
	error(reason, 0)
end

-- For a library function that does much in one instruction.
function shared.spend(count)
	instructions = instructions - count
	if instructions <= 0 or clock() > deadline then
		instructions = 0
		shared.stop('is too slow')
	end
end

local function hook()
	if shared.isRunning then
		shared.spend(HOOK_INSTRUCTIONS)
	end
end

function shared.allow(count, seconds)
	instructions, deadline, shared.stopped = count, clock() + seconds, nil
	debug.sethook(hook, '', HOOK_INSTRUCTIONS)
end

function shared.finish()
	debug.sethook()
	if shared.stopped then
		collectgarbage()
	end
	shared.isRunning = false
	return instructions
end

local function answered(succeeded, ...)
	limitMemory()
	if succeeded == nil then
		shared.stop('was stopped')
	elseif not succeeded then
		error((...), 0)
	end
	shared.spend(100)
	return ...
end

function shared.host(service, ...)
	for place = 1, select('#', ...) do
		local kind = type((select(place, ...)))
		if kind ~= 'string' and kind ~= 'number' and kind ~= 'boolean' then
			error('bad argument to ' .. service, 0)
		end
	end
	return answered(ask(service, ...))
end

function shared.caught(succeeded, ...)
	if not succeeded and (shared.stopped or (...) == 'not enough memory') then
		shared.stop('needs too much memory')
	end
	return succeeded, ...
end

-- A part of the library whose answers are not in any dump.
function shared.unknown(name)
	return function()
		shared.host('not_in_dump', name)
	end
end

function shared.copy(source)
	local copy = {}
	for key, value in next, source do
		copy[key] = value
	end
	return copy
end
