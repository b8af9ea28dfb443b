-- Other players can't discard your red cards.
sgs.skill("red_guard", { compulsory = true }):modify("cannot_be_discarded", { card = { color = "red" } })

-- Discard one card of another player's equipment, and then try to discard the rest.
sgs.skill("strip_bare"):active({
  targets = {
    where = function(me, target)
      return me:can_discard(target.equipment)
    end,
  },
  run = function(me, choice)
    me:discard(me:choose_from(choice.target, "equipment", { discardable = true }))
    me:discard(choice.target.equipment)
  end,
})
