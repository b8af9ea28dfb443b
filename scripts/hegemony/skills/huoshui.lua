local huoshui = sgs.skill("huoshui")

huoshui:modify("cannot_reveal", { whose = "other", my_turn = true })

-- Using a hidden general's skill reveals it, and this one does nothing more.
huoshui:active({
  prompt = "reveal",
  when = function(me)
    local position = me:position_of(huoshui)
    return position and me.hidden:contains(position)
  end,
  run = function() end,
})
