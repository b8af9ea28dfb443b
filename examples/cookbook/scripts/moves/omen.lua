sgs.skill("omen"):on("judge_start", {
  when = function(_, judgement)
    return judgement.name == "lightning"
  end,
  run = function(me)
    me:ask_arrange(game:peek(2))
  end,
})
