local probe = require("probe")
local same = probe.same

local function passive(id)
  return sgs.skill(id, { compulsory = true })
end

local function towards_wounded(_, query)
  return query.other ~= nil and query.other.wounded
end

passive("numbers")
  :modify("hand_limit", 2)
  :modify("hand_limit", {
    whose = "other",
    value = function(me, query)
      return query.player.seat - me.seat
    end,
  })
  :modify("attack_range", { value = 1, whose = "any", phase = "play", my_turn = true })
  :modify("distance_to_others", { value = 3, when = towards_wounded })
  :modify("distance_from_others", function(_, query)
    return query.other.seat
  end)

probe.new("measuring", {
  invoke = function(a, b, c)
    same({ a.hand_limit, b.hand_limit, c.hand_limit, a.attack_range, b.attack_range }, { 6, 5, 3, 2, 2 })
    same({ a:distance_to(b), a:distance_to(c), b:distance_to(a), c:distance_to(a) }, { 1, 4, 3, 4 })
  end,
  turn_end = function(me)
    same(me.attack_range, 1)
  end,
})

passive("generous")
  :modify("card_range", { card = "ember", value = math.huge })
  :modify("use_limit", { card = "slash", value = 1 })
  :modify("extra_targets", { card = "spark", value = 1 })
  :modify("outside_hand_limit", { card = "jink" })

passive("forbidding")
  :modify("cannot_use", { card = "peach" })
  :modify("cannot_respond")
  :modify("cannot_discard", function(_, query)
    return query.card.name == "jink"
  end)
  :modify("cannot_target", { card = "slash", when = towards_wounded })
  :modify("cannot_be_targeted", { card = { type = "delayed_trick" } })

passive("bare"):modify("armor_ignored")
passive("born_in_mail"):modify("default_equipment", "mail")
passive("open_handed"):modify("hand_visible", { when = towards_wounded })

passive("muted"):modify("skill_disabled", { skill = "bleed" }):modify("skill_text", function(_, query)
  return query.skill == "bleed" and "rewritten" or nil
end)

passive("disguise")
  :modify("card_name", { card = "jink", value = "ember" })
  :modify("card_suit", "heart")
  :modify("card_rank", 13)

probe.new("disguised", {
  card_used = function(_, use)
    same({ use.card.name, use.card.suit, use.card.color, use.card.rank }, { "ember", "heart", "red", 13 })
  end,
})

passive("puppet"):modify("decided_by", function(me)
  return me.next
end)
