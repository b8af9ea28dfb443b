local probe = require("probe")
local same = probe.same

probe.new("basics", {
  invoke = function(a)
    same({ type(1), type("x"), type(nil), type({}), type(type) }, { "number", "string", "nil", "table", "function" })
    same({ tonumber("12"), tonumber("ff", 16), tostring(1.5), tostring(4 / 2), 7 % -3 }, { 12, 255, "1.5", "2", -2 })
    same({ select("#", 1, nil), (select(2, "x", "y")), unpack({ 1, 2, 3 }, 2) }, { 2, "y", 2, 3 })
    same({ next({ key = 1 }) }, { "key", 1 })
    local meta = { __index = { inherited = true } }
    local object = rawset(setmetatable({ 1, 2 }, meta), "own", 3)
    assert(getmetatable(object) == meta and object.inherited and rawget(object, "inherited") == nil)
    assert(rawequal(object, object) and not rawequal(object, {}) and rawlen(object) == 2 and object.own == 3)
    same({ pcall(assert, 1, 2) }, { true, 1, 2 })
    same({ pcall(error, "mine", 0) }, { false, "mine" })
    print("a line for the trace", a)

    assert(require("probe") == probe and type(require("relic:lib.sides").last_standing) == "function")
    for _, name in ipairs({ "no_such_field", "drwa" }) do
      assert(not pcall(function()
        return a[name]
      end))
    end
  end,
})

probe.new("libraries", {
  invoke = function()
    same({ string.byte("AB", 1, 2) }, { 65, 66 })
    same({ string.find("a.b", ".", 1, true) }, { 2, 2 })
    same({ string.gsub("a-b-c", "%-", "+") }, { "a+b+c", 2 })
    same({ string.match("hp=12", "(%a+)=(%d+)") }, { "hp", "12" })
    same({ string.char(65), string.len("杀"), string.lower("A"), string.upper("a") }, { "A", 3, "a", "A" })
    same({ string.rep("ab", 2), string.reverse("ab"), ("abc"):sub(-2) }, { "abab", "ba", "bc" })
    same(string.format("%02d %s %.1f %x", 7, "x", 0.25 + 0.25, 255), "07 x 0.5 ff")
    local words = {}
    for word in string.gmatch("b c a", "%a") do
      table.insert(words, word)
    end
    table.insert(words, 1, "d")
    same(table.remove(words, 2), "b")
    table.sort(words, function(left, right)
      return left > right
    end)
    same({ table.concat(words, ","), table.maxn(words) }, { "d,c,a", 3 })

    same({ math.abs(-2), math.ceil(1.2), math.floor(-1.2), math.max(1, 3), math.min(1, 3) }, { 2, 2, -2, 3, 1 })
    same({ math.fmod(7, 3), math.pow(2, 3), math.sqrt(9), math.exp(0), math.log(1) }, { 1, 8, 3, 1, 0 })
    same({ math.sin(0), math.cos(0), math.tan(0), math.asin(0), math.acos(1), math.atan(0) }, { 0, 1, 0, 0, 0, 0 })
    same({ math.sinh(0), math.cosh(0), math.tanh(0), math.atan2(0, 1), math.log10(1) }, { 0, 1, 0, 0, 0 })
    same({ math.deg(0), math.rad(0), math.ldexp(1, 3), math.floor(math.pi), math.modf(1.5) }, { 0, 0, 8, 3, 1, 0.5 })
    same({ math.frexp(8) }, { 0.5, 4 })
    local fraction, die = math.random(), math.random(6)
    assert(fraction >= 0 and fraction < 1 and die >= 1 and die <= 6 and math.random(5, 5) == 5 and math.huge > 1e308)

    same({ bit32.band(6, 3), bit32.bor(6, 3), bit32.bxor(6, 3), bit32.bnot(0) }, { 2, 7, 5, 0xFFFFFFFF })
    same({ bit32.lshift(1, 4), bit32.rshift(16, 4), bit32.arshift(0x80000000, 31) }, { 16, 1, 0xFFFFFFFF })
    same({ bit32.lrotate(0x80000000, 1), bit32.rrotate(1, 1), bit32.btest(1, 2) }, { 1, 0x80000000, false })
    same({ bit32.extract(0xF0, 4, 4), bit32.replace(0, 1, 3) }, { 15, 8 })

    same(
      { utf8.char(0x6740), utf8.codepoint("杀"), utf8.len("杀闪"), utf8.offset("杀闪", 2) },
      { "杀", 0x6740, 2, 4 }
    )
    local starts = {}
    for position in utf8.codes("a杀b") do
      table.insert(starts, position)
    end
    same(starts, { 1, 2, 5 })
  end,
})

probe.new("lists", {
  invoke = function(a, b, c)
    local function odd(number)
      return number % 2 == 1
    end
    local function parity(number)
      return number % 2
    end
    local numbers = sgs.list({ 1, 2, 3, 4 })
    same({ #numbers, numbers[2], #sgs.list() }, { 4, 2, 0 })
    same({ numbers:filter(odd), numbers:find(odd), numbers:any(odd), numbers:all(odd) }, { { 1, 3 }, 1, true, false })
    same({ numbers:contains(4), numbers:contains(5), sgs.list():all(odd), sgs.list():find(odd) }, { true, false, true })
    same({ numbers:lowest(parity), numbers:highest(parity) }, { { 2, 4 }, { 1, 3 } })
    same({ numbers:with(5), numbers:with({ 5, 6 }) }, { { 1, 2, 3, 4, 5 }, { 1, 2, 3, 4, 5, 6 } })
    same({ numbers:without(1), numbers:without({ 1, 2 }), numbers }, { { 2, 3, 4 }, { 3, 4 }, { 1, 2, 3, 4 } })
    local tens = numbers:map(function(number)
      return odd(number) and number * 10 or nil
    end)
    local twice = tens:flat_map(function(number)
      return { number, number }
    end)
    same(twice, { 10, 10, 30, 30 })
    same({ game.players:filter({ wounded = true }), game.players:find({ hp = 4, seat = 3 }) }, { { b }, c })
    same({ a.hand:any("jink"), a.hand:all({ "jink", "slash" }), a.hand:all({ color = "red" }) }, { true, true, false })
    same(probe.sorted(game:shuffle(numbers)), "1 2 3 4")
    assert(numbers:contains(game:random(numbers)) and game:random({}) == nil)
  end,
})
