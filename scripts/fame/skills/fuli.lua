local kingdoms = require("kingdoms")

sgs.skill("fuli", { limited = true }):on("rescue_asked", {
  when = function(me)
    return me.dying
  end,
  run = function(me)
    me:recover(kingdoms.count() - me.true_hp)
    me:turn_over()
  end,
})
