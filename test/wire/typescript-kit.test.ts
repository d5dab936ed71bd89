import { checkVectors } from "./check-vectors";
import { scriptedAgent } from "./scripted-agent";

checkVectors(scriptedAgent.listen);
