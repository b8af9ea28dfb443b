sgs.skill("guixin"):on("damage_taken", {
  each = "point",
  when = function(me)
    return me.others:any(function(other)
      return other:has_cards("zones")
    end)
  end,
  run = function(me)
    for _, other in ipairs(me.others) do
      me:take(me:choose_from(other, "zones"))
    end
    me:turn_over()
  end,
})
