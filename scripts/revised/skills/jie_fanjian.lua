sgs.skill("jie_fanjian"):active({
  limit = "phase",
  cards = { from = "hand" },
  targets = { others = true },
  run = function(me, choice)
    local target, suit = choice.target, choice.card.suit
    local function has_suit(card)
      return suit and card.suit == suit
    end
    me:show(choice.card)
    me:give(choice.card, target, { visible = true })
    local can_comply = target.hand_size > 0 or target.equipment:any(has_suit)
    local options = can_comply and { "discard", "lose_hp" } or { "lose_hp" }
    if target:choose_option(options, { prompt = "suit_or_hp" }) == "discard" then
      target:show(target.hand)
      target:discard(target.cards:filter(has_suit))
    else
      target:lose_hp(1)
    end
  end,
})
