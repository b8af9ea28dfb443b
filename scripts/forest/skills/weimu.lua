sgs.skill("weimu", { compulsory = true }):modify("cannot_be_targeted", {
  card = { type = { "trick", "delayed_trick" }, color = "black" },
})
