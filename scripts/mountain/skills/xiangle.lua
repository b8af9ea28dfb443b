sgs.skill("xiangle", { compulsory = true }):on("becoming_target", {
  card = "slash",
  run = function(_, aim)
    if not aim.user:ask_discard({ type = "basic", optional = true, prompt = "or_slash_fails" }) then
      aim:make_ineffective()
    end
  end,
})
