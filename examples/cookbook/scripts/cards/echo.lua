sgs.skill("echo"):on("card_used", {
  card = { type = "trick" },
  limit = "turn",
  when = function(_, use)
    return not use.answering
  end,
  run = function(_, use)
    use:resolve_again()
  end,
})
