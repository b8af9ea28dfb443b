sgs.skill("anxu"):active({
  limit = "phase",
  targets = {
    count = 2,
    others = true,
    where = function(_, target, choice)
      return not choice.target or choice.target.hand_size ~= target.hand_size
    end,
  },
  run = function(me, choice)
    local poorer, richer = choice.targets[1], choice.targets[2]
    if poorer.hand_size > richer.hand_size then
      poorer, richer = richer, poorer
    end
    local card = poorer:choose_from(richer, "hand")
    poorer:take(card, { visible = true })
    -- They show it from their own hand, where a skill of theirs may change its suit.
    if card and card.suit ~= "spade" then
      me:draw(1)
    end
  end,
})
