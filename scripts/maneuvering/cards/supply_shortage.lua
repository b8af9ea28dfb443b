sgs.card("supply_shortage", {
  targets = { others = true, range = 1 },
  effect = function(holder)
    if holder:judge().suit ~= "club" then
      holder:skip_phase("draw")
    end
  end,
})
