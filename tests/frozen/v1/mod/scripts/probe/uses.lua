-- The members of uses, aims, needs and responses.
local probe = require("probe")
local same, names = probe.same, probe.names

probe.new("use_changed", {
  card_declared = function(me, use)
    same({ use.user, use.card.name, use.targets, use.rescuing, use.answering }, { me, "slash", { me.next }, false })
    use:change_card("ember")
    use:uncount()
  end,
  card_used = function(me, use)
    same({ use.card.name, use.card.suit, use.card.rank }, { "ember", "spade", 7 })
    assert(use:add_target(me.next.next))
    use:resolve_again()
  end,
  target_specified = function(me, aim)
    same({ aim.user, aim.card.name, aim.player, aim.first }, { me, "ember", aim.target, aim.target == me.next })
    assert(aim.use.aims:contains(aim) and #aim.use.aims == 2)
  end,
  card_finished = function(me, use)
    same({ use.targets, #use.damages, use.damages[1].element }, { me.others, 4, "fire" })
  end,
})

probe.new("use_cancelled", {
  card_declared = function(_, use)
    use:cancel()
    assert(use.stopped)
  end,
})

sgs.skill("intercept"):on("card_declared", {
  whose = "other",
  run = function(me, use)
    me:take(use.card)
  end,
})

probe.new("answers", {
  card_used = function(me, use)
    if use.rescuing then
      same(use.targets, { game.dying })
    else
      same({ use.answering.target, use.answering.card.name, use.targets }, { me, "slash", {} })
      assert(#me:history("cards_moved", { reason = "use" }) == 1)
    end
  end,
  card_responded = function(me, response)
    same({ response.card.name, #me:history("cards_moved", { reason = "respond" }) }, { "jink", 1 })
  end,
})

-- A use and an aim have these verbs in common. On the use they hold for every target, on an aim for that one.
for verb, call in pairs({
  ineffective = function(event)
    event:make_ineffective()
  end,
  no_offset = function(event)
    event:forbid_offset()
  end,
  no_answers = function(event)
    event:forbid_answers()
  end,
  two_answers = function(event)
    event:require_answers(2)
  end,
  two_from_user = function(event)
    event:require_answers(1, "target")
    event:require_answers(2, "user")
  end,
  heavier = function(event)
    event:add_damage(1)
  end,
  blamed = function(event)
    event:set_damage_source(event.user.next)
  end,
}) do
  probe.new("use_" .. verb, {
    card_used = function(_, use)
      call(use)
    end,
  })
  probe.new("aim_" .. verb, {
    target_specified = function(_, aim)
      if aim.first then
        call(aim)
      end
    end,
  })
end

probe.new("source", { damage_dealt = function() end })

probe.new("aim_cancelled", {
  becoming_target = function(_, aim)
    aim:cancel()
  end,
})

probe.new("aim_redirected", {
  becoming_target = function(me, aim)
    assert(aim:redirect(me.next))
  end,
})

probe.new("piercing", {
  target_specified = function(_, aim)
    aim:ignore_armor()
    aim:add_damage(1)
  end,
  card_offset = function(_, aim)
    aim:undo_offset()
  end,
})

sgs.skill("supplier"):on("card_needed", {
  card = "jink",
  when = probe.staged,
  run = function(me, need)
    same({ need.card.name, need.using, need:supply(nil), need.stopped }, { "jink", #me.hand > 0, false, false })
    assert(need.using and need:supply("jink", me.hand) or need:supply("jink"))
    assert(need.stopped)
  end,
})

-- The next player's Slash serves as the owner's.
sgs.skill("levy"):convert({
  into = "slash",
  when = probe.staged,
  attempt = function(me, need)
    same({ need.card.name, need.using, need.targets }, { "slash", true, { me.next } })
    need:supply(me.next:ask_response("slash", { keep = true, prompt = "why" }))
  end,
})

probe.new("using", {
  invoke = function(a, b, c, d)
    same(a:use_card("slash", c), nil)
    same(a:use_card("slash", { b, c }).targets, { b })
    local use = a:use_card("slash", c, { ignore_range = true, parts = a.hand:filter("veto"), forbid_offset = true })
    same({ use.card.via, use.card.color, use.card.rank, use.card.suit }, { "using", "red", 13 })
    same(names(use.card.parts), "veto veto")
    same(a:use_card(a.hand:find("ember")).targets, { d })
    same(a:use_card("slash", nil, { optional = true }), nil)
  end,
})
