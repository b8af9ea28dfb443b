sgs.skill("chuli"):active({
  limit = "phase",
  cards = {
    where = function(me, card)
      return me:can_discard(card)
    end,
  },
  targets = {
    min = 1,
    others = true,
    holding = "cards",
    where = function(_, target, choice)
      return not (target.kingdom and choice.targets:any({ kingdom = target.kingdom }))
    end,
  },
  run = function(me, choice)
    local relieved = sgs.list()
    -- The suit is read while the card is its holder's, since a skill of theirs may change it.
    local function purge(holder, card)
      local is_spade = card and card.suit == "spade"
      if me:discard(card) and is_spade then
        relieved = relieved:with(holder)
      end
    end
    purge(me, choice.card)
    for _, target in ipairs(game:in_action_order(choice.targets)) do
      purge(target, me:choose_from(target, "cards", { discardable = true }))
    end
    for _, player in ipairs(game:in_action_order(relieved)) do
      player:draw(1)
    end
  end,
})
