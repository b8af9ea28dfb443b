sgs.skill("wansha", { compulsory = true }):modify("cannot_use", {
  whose = "other",
  card = "peach",
  my_turn = true,
  when = function(_, query)
    return not query.player.dying
  end,
})
