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
    target:take(card, { visible = true })
    -- They show it from their own hand, where a skill of theirs may change its suit.
    if card and card.suit ~= guess then
      me:deal_damage(target, 1)
    end
  end,
})
