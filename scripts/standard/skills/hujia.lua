local summons = require("summons")

sgs.skill("hujia", { lord = true }):on("card_needed", {
  card = "jink",
  when = summons.possible("wei"),
  run = summons.ask("wei", "jink"),
})
