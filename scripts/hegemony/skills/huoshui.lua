local huoshui = sgs.skill("huoshui")

huoshui:modify("cannot_reveal", { whose = "other", my_turn = true })

-- Using a hidden general's skill reveals it, and this one does nothing more.
huoshui:active({
  when = function(me)
    return me.hidden:contains(me:position_of(huoshui))
  end,
  run = function() end,
})
