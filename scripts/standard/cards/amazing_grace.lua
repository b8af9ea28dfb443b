sgs.card("amazing_grace", {
  targets = "all",
  prepare = function(_, use)
    use:remember("harvest", game:reveal(#use.targets))
  end,
  effect = function(_, aim)
    local target = aim.target
    target:take(target:choose_cards({ from = aim.use:recall("harvest"), zone = "processing" }))
  end,
})
