sgs.skill("sijian"):on("cards_moved", {
  lost = "hand",
  when = function(me)
    return me.hand_size == 0
  end,
  targets = {
    others = true,
    where = function(me, target)
      return me:can_discard(target.cards)
    end,
  },
  run = function(me, _, choice)
    me:discard(me:choose_from(choice.target, "cards", { discardable = true }))
  end,
})
