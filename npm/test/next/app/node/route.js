export { answer as POST } from "../../answer.js";
