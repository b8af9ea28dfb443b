sgs.skill("persist", { compulsory = true }):on("card_finished", {
  card = "slash",
  when = function(_, use)
    return #use.damages == 0
  end,
  run = function(_, use)
    use:uncount()
  end,
})
