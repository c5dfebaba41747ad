-- `mw.site` and `mw.title`.
local shared = ...
local mw, host = shared.mw, shared.host

local facts

function shared.site()
	if not facts then
		local code, names, canonical, numbers = host('site')
		facts = { code = code, names = names, canonical = canonical, numbers = numbers }
	end
	return facts
end

local function numberOf(namespace)
	if type(namespace) == 'string' and not tonumber(namespace) then
		return namespace == '' and 0 or shared.site().numbers[mw.ustring.lower((namespace:gsub('_', ' ')))]
	end
	return tonumber(namespace)
end

local function namespaces(isWanted)
	local all, wanted = {}, {}
	for id, name in pairs(shared.site().names) do
		all[id] = {
			id = id,
			name = name,
			canonicalName = shared.site().canonical[id],
			aliases = {},
			isContent = id == 0,
			isTalk = id > 0 and id % 2 == 1,
			isSubject = id < 0 or id % 2 == 0,
			hasSubpages = id > 0,
		}
	end
	for id, namespace in pairs(all) do
		namespace.subject, namespace.talk = all[id - id % 2], all[id - id % 2 + 1]
		wanted[id] = (not isWanted or namespace[isWanted]) and namespace or nil
	end
	return setmetatable(wanted, {
		__index = function(_, name) return type(name) == 'string' and rawget(wanted, numberOf(name) or '') or nil end,
	})
end

local GROUPS = { namespaces = false, subjectNamespaces = 'isSubject', talkNamespaces = 'isTalk', contentNamespaces = 'isContent' }

mw.site = setmetatable({
	siteName = 'Wikipedia',
	server = '//wikipedia.org',
	scriptPath = '/w',
	stats = setmetatable({}, { __index = shared.unknown('mw.site.stats'), __metatable = false }),
	interwikiMap = shared.unknown('mw.site.interwikiMap'),
}, {
	__metatable = false,
	__index = function(site, name)
		if GROUPS[name] ~= nil then
			site[name] = namespaces(GROUPS[name])
			return site[name]
		end
	end,
})

local Title, fields, methods = { __metatable = false }, {}, {}

local function titled(namespace, text, fragment)
	if not namespace then
		return nil
	end
	local nsText = shared.site().names[namespace] or ''
	local prefixedText = (nsText == '' and '' or nsText .. ':') .. text
	local base, last = text:match(namespace > 0 and '^(.*)/(.*)' or '^$')
	return setmetatable({
		namespace = namespace,
		text = text,
		nsText = nsText,
		prefixedText = prefixedText,
		fragment = fragment or '',
		fullText = prefixedText .. (fragment and '#' .. fragment or ''),
		baseText = base or text,
		subpageText = last or text,
		rootText = base and text:match('^[^/]*') or text,
		isSubpage = base ~= nil,
		isTalkPage = namespace > 0 and namespace % 2 == 1,
		isContentPage = namespace == 0,
		subjectNsText = shared.site().names[namespace - namespace % 2] or '',
		interwiki = '',
		isLocal = true,
		isExternal = false,
		isRedirect = false,
		redirectTarget = false,
		canTalk = namespace >= 0,
		contentModel = 'wikitext',
		protectionLevels = {},
	}, Title)
end

function fields.exists(title) return host('exists', title.namespace, title.text) end
function fields.id(title) return title.exists and 1 or 0 end
function fields.talkPageTitle(title) return titled(title.namespace - title.namespace % 2 + 1, title.text) end
function fields.subjectPageTitle(title) return titled(title.namespace - title.namespace % 2, title.text) end
function fields.basePageTitle(title) return titled(title.namespace, title.baseText) end
function fields.rootPageTitle(title) return titled(title.namespace, title.rootText) end
fields.file, fields.fileExists = shared.unknown('a file'), shared.unknown('a file')

function methods:inNamespace(namespace) return self.namespace == numberOf(namespace) end
function methods:hasSubjectNamespace(namespace) return self.namespace - self.namespace % 2 == numberOf(namespace) end
function methods:subPageTitle(name) return titled(self.namespace, self.text .. '/' .. name) end
function methods:partialUrl() return mw.uri.encode(self.text, 'WIKI') end
function methods:fullUrl(query) return tostring(mw.uri.fullUrl(self.prefixedText, query)) end
function methods:getContent() return host('source', self.text, self.namespace) end
methods.localUrl, methods.canonicalUrl = methods.fullUrl, methods.fullUrl

function methods:inNamespaces(...)
	for _, namespace in ipairs({ ... }) do
		if self:inNamespace(namespace) then
			return true
		end
	end
	return false
end

function Title.__index(title, key)
	if fields[key] then
		return fields[key](title)
	end
	return methods[key]
end

function Title.__tostring(title) return title.prefixedText end
function Title.__eq(one, other) return one.prefixedText == other.prefixedText end

mw.title = { equals = Title.__eq }

function mw.title.new(text, namespace)
	if type(text) == 'number' then
		shared.unknown('a page by its id')()
	end
	local number, name = host('title', shared.text(text), numberOf(namespace) or 0)
	return titled(number, name, text:match('#(.*)'))
end

function mw.title.makeTitle(namespace, text, fragment)
	return mw.title.new(text .. (fragment and '#' .. fragment or ''), namespace)
end

function mw.title.getCurrentTitle()
	return titled(host('page'))
end
