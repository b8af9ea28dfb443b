sgs.skill("hermit", { limited = true }):on("turn_end", {
  run = function(me)
    me:bench({ lasts = "next_turn" })
  end,
})
