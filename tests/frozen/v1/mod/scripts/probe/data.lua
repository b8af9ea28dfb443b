local probe = require("probe")
local same, sorted = probe.same, probe.sorted

local params
params = probe.new("params", {
  invoke = function()
    local given = params.params
    same({ given.whole, given.part, given.yes, given.word, given.list }, { 3, 0.25, true, "字", { 1, "two", false } })
  end,
})

probe.new("spellings", {
  invoke = function()
    local faces = game.draw_pile:map(function(card)
      return card.name .. "-" .. card.suit .. "-" .. card.rank
    end)
    local written = [[
      fetter-spade-1 fetter-spade-2 fetter-spade-3 fetter-heart-4 fetter-heart-5 ember-heart-6 ember-heart-7
      salve-club-8 军粮-club-9 军粮-club-10 veto-club-11 veto-diamond-12 veto-diamond-13
      snare-diamond-1 snare-diamond-1 bout-diamond-13 bout-diamond-13]]
    local expected = {}
    for face in written:gmatch("%S+") do
      table.insert(expected, face)
    end
    same(sorted(faces), sorted(expected))
    same(sorted(game.card_names), "bout ember fetter salve snare veto 军粮")
  end,
})

local function copies(pattern)
  return #game.draw_pile:filter(pattern)
end

probe.new("deck_keys", {
  invoke = function()
    same({ #game.draw_pile, copies("mule"), copies("jink"), copies("peach"), copies("fetter") }, { 72, 1, 4, 4, 5 })
    same(copies({ name = "slash", suit = "diamond" }), 0)
  end,
})

local drafted = sgs.skill("drafted", { override = true })

drafted:active({
  when = probe.staged,
  run = function(me)
    same({ drafted.params.kept, drafted.params.patched, drafted.params.words }, { 1, 2, { "c" } })
    same({ me.attack_range, copies("sling"), copies("gift"), game.mode }, { 4, 0, 20, "draft" })
    same(game:general("draft").kingdoms, { "coast" })
    me:add_mark("passed")
  end,
})

sgs.card("gift", {
  override = true,
  targets = { others = true },
  effect = function(_, aim)
    aim.target:draw()
  end,
})

local draft = sgs.mode("draft", {
  override = true,
  winners = function()
    return game.all_players:any({ dead = true }) and {} or nil
  end,
})

draft:on("generals_revealed", {
  run = function()
    game:offer_generals(game.players, 2, { "sutler", "gambler" })
  end,
})

draft:modify("hand_limit", 1)

draft:active({
  limit = "turn",
  run = function(me)
    me:add_mark("coins", me.hand_limit)
  end,
})

draft:on("damage_taken", {
  run = function(me)
    me:set_mark("order", me:mark("order") % 1000 * 10 + 9)
  end,
})

probe.new("pack_names", {
  invoke = function(a)
    -- `grudge` is in the other pack's [marks]; `lessons` is not, so this pack's is another mark.
    same({ a:mark("grudge"), a:mark("lessons") }, { 2, 0 })
    a:add_mark("grudge")
    a:add_mark("lessons", 5)
    assert(a:has_skill("relic:stride") and a:has_skill("stride") and game:card("standard:slash"):is("slash"))
  end,
})
