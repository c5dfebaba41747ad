-- `mw.language` and `mw.message`.
local shared = ...
local mw, host, asText = shared.mw, shared.host, shared.text
local ustring = mw.ustring

local methods = {}
local Language = { __index = methods, __metatable = false }

function methods:getCode() return self.code end
function methods:isRTL() return (select(2, host('language', self.code))) end
function methods:getDir() return self:isRTL() and 'rtl' or 'ltr' end
function methods:getDirMark() return '' end
function methods:getFallbackLanguages() return { 'en' } end
function methods:lc(text) return ustring.lower(text) end
function methods:uc(text) return ustring.upper(text) end
function methods:lcfirst(text) return ustring.lower(ustring.sub(text, 1, 1)) .. ustring.sub(text, 2) end
function methods:ucfirst(text) return ustring.upper(ustring.sub(text, 1, 1)) .. ustring.sub(text, 2) end
function methods:convertGrammar(word) return word end
function methods:grammar(_, word) return word end
methods.caseFold, methods.getDirMarkEntity, methods.toBcp47Code = methods.uc, methods.getDirMark, methods.getCode
methods.formatDuration = shared.unknown('formatDuration')

function methods:formatNum(number, options)
	if type(number) ~= 'number' then
		error('bad argument to formatNum (number expected)', 0)
	end
	return host('format_number', self.code, ('%.14g'):format(number), not (options and options.noCommafy))
end

function methods:parseFormattedNumber(text)
	return text and tonumber(host('parse_number', self.code, asText(text)))
end

function methods:formatDate(pattern, time)
	return host('format_date', self.code, asText(pattern), asText(time or ''))
end

function methods:plural(number, ...)
	local forms = type((...)) == 'table' and ... or { ... }
	return forms[math.min(host('plural_form', self.code, tonumber(number) or 0) + 1, #forms)]
end

methods.convertPlural = methods.plural

local language = { fetchLanguageNames = shared.unknown('fetchLanguageNames'), getFallbacksFor = methods.getFallbackLanguages }

function language.new(code) return setmetatable({ code = asText(code) }, Language) end
function language.getContentLanguage() return language.new(shared.site().code) end
function language.fetchLanguageName(code, into) return host('language_name', asText(code), into or '') end
function language.isSupportedLanguage(code) return (host('language', asText(code))) end
function language.isKnownLanguageTag(code) return language.fetchLanguageName(code) ~= '' end
function language.isValidCode(code) return asText(code):find('^[%w-]+$') ~= nil end
language.isValidBuiltInCode = language.isValidCode
mw.language, mw.getContentLanguage, mw.getLanguage = language, language.getContentLanguage, language.new

local messages = {}
local Message = { __index = messages, __metatable = false }

function messages:params(...)
	for _, value in ipairs(type((...)) == 'table' and ... or { ... }) do
		self.values[#self.values + 1] = value
	end
	return self
end

messages.rawParams, messages.numParams = messages.params, messages.params

function messages:inLanguage()
	return self
end

function messages:plain()
	return (self.text:gsub('%$(%d)', function(place) return self.values[tonumber(place)] end))
end

Message.__tostring = messages.plain

-- The software's own messages are not in a dump.
mw.message = {
	new = shared.unknown('mw.message'),
	newFallbackSequence = shared.unknown('mw.message'),
	getDefaultLanguage = language.getContentLanguage,
	rawParam = asText,
}

function mw.message.newRawMessage(text, ...)
	return setmetatable({ text = asText(text), values = {} }, Message):params(...)
end
