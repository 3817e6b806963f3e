export { answer as POST } from "../../answer.js";

export const runtime = "edge";
