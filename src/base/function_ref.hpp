// A borrowed callable. Code that takes one is compiled once, and not once for each caller.
#pragma once

namespace frusta::detail {

template <class Signature>
class FunctionRef;

template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
public:
    template <class Function>
    FunctionRef(const Function& function) noexcept
        : function_(&function), call_([](const void* borrowed, Arguments... arguments) -> Return {
              return (*static_cast<const Function*>(borrowed))(arguments...);
          }) {}

    Return operator()(Arguments... arguments) const { return call_(function_, arguments...); }

private:
    const void* function_;
    Return (*call_)(const void*, Arguments...);
};

} // namespace frusta::detail
