local kingdoms = require("kingdoms")

sgs.skill("zongshi_liu_biao", { compulsory = true }):modify("hand_limit", kingdoms.count)
