sgs.card("indulgence", {
  targets = { others = true },
  effect = function(holder)
    if holder:judge().suit ~= "heart" then
      holder:skip_phase("play")
    end
  end,
})
