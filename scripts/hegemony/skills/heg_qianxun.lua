local cancelling = require("cancelling")

local qianxun = sgs.skill("heg_qianxun", { compulsory = true })
cancelling.add(qianxun, { "snatch", "indulgence" })
