local summons = require("summons")

sgs.skill("jijiang", { lord = true }):convert({
  into = "slash",
  when = summons.possible("shu"),
  attempt = summons.ask("shu", "slash"),
})
