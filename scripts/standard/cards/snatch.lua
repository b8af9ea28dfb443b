sgs.card("snatch", {
  targets = {
    others = true,
    range = 1,
    where = function(_, target)
      return target:has_cards("zones")
    end,
  },
  effect = function(me, aim)
    me:take(me:pick(aim.target, "zones"))
  end,
})
