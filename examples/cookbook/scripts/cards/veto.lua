sgs.skill("veto", { limited = true }):on("card_declared", {
  whose = "other",
  card = { type = "trick" },
  run = function(me, use)
    use:cancel()
    me:take(use.card.parts, { visible = true })
  end,
})
