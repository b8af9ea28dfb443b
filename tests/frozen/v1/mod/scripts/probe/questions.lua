local probe = require("probe")
local same, names = probe.same, probe.names

probe.new("options", {
  invoke = function(a, b, c)
    same({ b:confirm(), b:confirm("why") }, { true, false })
    same(b:choose_option({ "left", "right" }, { prompt = "why", secret = true }), "right")
    same({ b:choose_option({ 1, 2, 3 }), b:choose_option({ "heart", "spade" }) }, { 2, "spade" })
    same(b:choose_option({ "left", "right" }, { optional = true }), nil)
    same(b:choose_option({ "left" }, { optional = true }), "left")
    same({ b:choose_player({ a, c }), b:choose_player({ a, c }, { optional = true, prompt = "why" }) }, { c })
  end,
})

probe.new("picking", {
  invoke = function(a, b, c)
    same({ names(a:choose_cards()), a:choose_cards(2):map(probe.name) }, { "jink", { "pike", "slash" } })
    same(names(a:choose_cards({ from = b.hand, min = 1, prompt = "why" })), "veto")
    same(a:choose_cards({ min = 0, max = 2 }), {})
    same(a:choose_cards({ count = 9, optional = true }), nil)
    local choice = a:choose({ cards = { from = "hand" }, targets = { among = { b, c }, count = 2 }, prompt = "why" })
    same({ choice.player, names(choice.cards), choice.card.name }, { a, "peach", "peach" })
    same({ choice.targets, choice.target }, { { c, b }, c })
    choice = a:choose({ discard = 1, optional = true })
    same({ choice.card.zone, choice.targets, choice.target }, { "discard_pile", {} })
    same({ a:choose_from(b).name, a:choose_from(b, "delayed").name, a:choose_from(nil) }, { "bout", "snare" })
    same({ a:choose_from(b, "zones", { optional = true }), a:choose_from(c) }, {})
    same({ names(a:ask_discard(1)), names(a:ask_discard({ count = 9 })) }, { "jink", "pike slash" })
  end,
})

probe.new("sorting", {
  invoke = function(a, b)
    a:ask_share(game:peek(3), { b })
    a:ask_arrange(game:peek(3))
  end,
})

probe.new("requests", {
  invoke = function(a, b, c, d)
    same(a:ask_use("slash", { targets = b, prompt = "why" }).targets, { b })
    same(a:ask_use({ name = "slash", color = "red" }, { among = { c, d }, ignore_range = true }).targets, { c })
    same(a:ask_use("slash"), nil)
    same(b:ask_response({ "jink", "parry" }).parts[1].zone, "discard_pile")
    assert(a:take(b:ask_response("peach", { keep = true })))
  end,
})
