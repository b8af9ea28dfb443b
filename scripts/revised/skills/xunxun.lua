local xunxun = sgs.skill("xunxun")

xunxun:on("phase_start", {
  phase = "draw",
  instead = true,
  run = function(me)
    local cards = game:peek(xunxun.params.seen)
    me:take(me:choose_cards({ from = cards, count = xunxun.params.taken, prompt = "cards_to_keep" }))
    me:ask_arrange(cards:filter({ zone = "draw_pile" }), { bottom_only = true })
  end,
})
