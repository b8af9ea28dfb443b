sgs.skill("fanjian"):active({
  limit = "phase",
  targets = { others = true },
  when = function(me)
    return me.hand_size > 0
  end,
  run = function(me, choice)
    local target = choice.target
    local guess = target:choose_option({ "spade", "heart", "club", "diamond" })
    local card = target:choose_from(me, "hand")
    -- The suit is read as it leaves the hand, before a skill of theirs can change it.
    local missed = card and card.suit ~= guess
    target:take(card, { visible = true })
    if missed then
      me:deal_damage(target, 1)
    end
  end,
})
