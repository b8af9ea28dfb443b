sgs.card("dismantlement", {
  targets = {
    others = true,
    where = function(_, target)
      return target:has_cards("zones")
    end,
  },
  effect = function(me, aim)
    me:discard(me:pick(aim.target, "zones"))
  end,
})
